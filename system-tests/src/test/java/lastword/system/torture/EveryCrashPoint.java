package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Not part of mvn verify. The sink does the same with and without exactly-once. */
class EveryCrashPoint {
  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest(name = "{0} points, exactly-once {1}")
  @CsvSource({"SINK, enabled", "SOURCE, enabled", "SOURCE, disabled"})
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void isReachedAndLosesNothing(String connector, String exactlyOnce) throws Exception {
    List<String> points =
        Crashes.points().stream().filter(point -> point.startsWith(connector)).toList();
    assertThat(points).isNotEmpty();
    Map<String, String> settings = Map.of("exactly.once.source.support", exactlyOnce);
    try (Stack stack = new Stack(rig.folder("crashes"), 2, settings);
        Mirror mirror = new Mirror(stack)) {
      Crashes crashes = new Crashes(mirror);
      for (String point : points) {
        crashes.survive(point);
      }
    }
  }
}

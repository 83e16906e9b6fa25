package lastword.system.torture;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import lastword.system.harness.Rig;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An hour of steady load. Not part of mvn verify. */
class Soak {
  private static final Duration LENGTH = Duration.ofMinutes(Long.getLong("lastword.minutes", 60));
  private static final int SAMPLES = 120;

  /** What a gauge may gain. A minute of the load writes about 5 MB of WAL. */
  private static final Map<String, Long> SLACK =
      Map.of(
          Gauges.HEAP, 4096L,
          Gauges.THREADS, 3L,
          Gauges.FILES, 5L,
          Gauges.BEANS, 5L,
          Gauges.CONNECTIONS, 1L,
          Gauges.WAL, 8192L);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void nothingGrowsUnderSteadyLoad() throws Exception {
    List<Map<String, Long>> samples = new ArrayList<>();
    try (Stack stack = new Stack(rig.folder("soak"), 1, Stack.PATIENT);
        Mirror mirror = new Mirror(stack);
        PrintWriter file =
            new PrintWriter(Files.newBufferedWriter(stack.folder.resolve("samples.csv")), true)) {
      mirror.deploy();
      Judge judge = new Judge(mirror);
      judge.awaitEqual();
      file.println("seconds,transactions," + String.join(",", Gauges.read(mirror).keySet()));
      Instant began = Instant.now();
      try (Load load = new Load(mirror.origin(), 1, Writer.values())) {
        for (int i = 1; i <= SAMPLES; i++) {
          Instant due = began.plus(LENGTH.multipliedBy(i).dividedBy(SAMPLES));
          Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
          Map<String, Long> sample = Gauges.read(mirror);
          samples.add(sample);
          file.printf(
              "%d,%d,%s%n",
              Duration.between(began, Instant.now()).toSeconds(),
              load.transactions(),
              sample.values().stream().map(String::valueOf).collect(joining(",")));
        }
        assertThat(load.transactions()).isGreaterThan(LENGTH.toSeconds());
      }
      judge.awaitEqual();
    }

    // The first sixth is for warming up.
    int sixth = SAMPLES / 6;
    SoftAssertions softly = new SoftAssertions();
    SLACK.forEach(
        (gauge, slack) -> {
          long early = median(samples.subList(sixth, 2 * sixth), gauge);
          long late = median(samples.subList(SAMPLES - sixth, SAMPLES), gauge);
          System.out.printf("%s: %d early, %d late%n", gauge, early, late);
          softly.assertThat(late).as(gauge).isLessThanOrEqualTo(early + slack);
        });
    softly.assertAll();
  }

  private static long median(List<Map<String, Long>> samples, String gauge) {
    return samples.stream()
        .mapToLong(sample -> sample.get(gauge))
        .sorted()
        .toArray()[samples.size() / 2];
  }
}

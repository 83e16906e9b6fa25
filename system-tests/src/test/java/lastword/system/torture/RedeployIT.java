package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.management.ObjectName;
import lastword.local.Server;
import lastword.local.connect.ConnectClient;
import lastword.system.harness.Beans;
import lastword.system.harness.Rig;
import lastword.system.harness.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Connectors that are deployed and deleted again and again. */
class RedeployIT {
  private static final int TIMES = Integer.getInteger("lastword.deploys", 4);
  private static final int TO_WARM_UP = Math.max(2, TIMES / 5);

  /** The worker's own pools grow and shrink a little. */
  private static final Map<String, Long> SLACK =
      Map.of(Gauges.HEAP, 3072L, Gauges.THREADS, 3L, Gauges.FILES, 3L, Gauges.BEANS, 0L);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  @Timeout(3600)
  void leaveNothingBehind() throws IOException {
    try (Stack stack = new Stack(rig.folder("redeploy"), 1, Stack.PATIENT);
        Mirror mirror = new Mirror(stack)) {
      for (int i = 0; i < TO_WARM_UP; i++) {
        deployAndDelete(mirror, i);
      }
      Server worker = stack.workers.get(0);
      Map<String, Long> before = Gauges.read(mirror);
      for (int i = 0; i < TIMES; i++) {
        deployAndDelete(mirror, TO_WARM_UP + i);
      }
      Waits.until(
          () -> {
            Map<String, Long> after = Gauges.read(mirror);
            SLACK.forEach(
                (gauge, slack) ->
                    assertThat(after.get(gauge))
                        .as(gauge)
                        .isLessThanOrEqualTo(before.get(gauge) + slack));
            assertThat(threadNames(worker))
                .noneMatch(name -> name.matches("(?i).*(lastword|hikari).*"));
            assertThat(
                    Beans.<Set<ObjectName>>ask(
                        worker, jvm -> jvm.queryNames(new ObjectName("lastword:*"), null)))
                .isEmpty();
            Torture.say("before %d deploys %s, and after them %s".formatted(TIMES, before, after));
          });
    }
  }

  private static List<String> threadNames(Server worker) {
    return Beans.ask(
        worker,
        jvm ->
            Stream.of(
                    ManagementFactory.getPlatformMXBean(jvm, ThreadMXBean.class)
                        .dumpAllThreads(false, false, 0))
                .map(ThreadInfo::getThreadName)
                .toList());
  }

  /** Both connectors get as far as carrying a row. */
  private static void deployAndDelete(Mirror mirror, int round) {
    ConnectClient connect = mirror.stack.connect();
    connect.put(Mirror.SOURCE, mirror.sourceConfig());
    connect.put(Mirror.SINK, mirror.sinkConfig());
    mirror.writeThrough("round " + round);
    connect.delete(Mirror.SOURCE);
    connect.delete(Mirror.SINK);
    Waits.until(
        () -> {
          assertThat(mirror.origin().column(Mirror.SESSIONS)).isEmpty();
          assertThat(mirror.copy().column(Mirror.SESSIONS)).isEmpty();
        });
  }
}

package lastword.system.torture;

import java.util.List;
import java.util.Map;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One crash point of each connector. {@link EveryCrashPoint} has all. */
class CrashPointsIT {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void aCrashInsideAChunkOrBeforeACommitLosesNothing() throws Exception {
    try (Stack stack = new Stack(rig.folder("crashes"), 2, Map.of());
        Mirror mirror = new Mirror(stack)) {
      Crashes crashes = new Crashes(mirror);
      for (String point : List.of("SOURCE_BEFORE_CHUNK", "SINK_BEFORE_COMMIT")) {
        crashes.survive(point);
      }
    }
  }
}

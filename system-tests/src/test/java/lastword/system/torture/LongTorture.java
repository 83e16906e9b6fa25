package lastword.system.torture;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Hundreds of faults. Not part of mvn verify. */
class LongTorture {
  private static final int FAULTS = Integer.getInteger("lastword.faults", 300);
  private static final String SPARED = System.getProperty("lastword.without", "");
  private static final int ROUND = 40;

  @RegisterExtension final Rig rig = new Rig();

  @Test
  @Timeout(value = 7, unit = TimeUnit.DAYS)
  void everythingComesEqualWithNoOperator() throws Exception {
    long seed = Long.getLong("lastword.seed", new Random().nextLong());
    try (Stack stack = new Stack(rig.folder("torture"), 2, Map.of());
        Mirror mirror = new Mirror(stack);
        Torture torture = new Torture(mirror, seed)) {
      for (int round = 0; torture.count() < FAULTS; round++) {
        // Every other round has no fault that would repair what another had lost.
        boolean mayReload = round % 2 == 1;
        torture.round(
            torture.draw(
                ROUND, fault -> !fault.name().matches(SPARED) && (mayReload || !fault.reloads())));
      }
      new Judge(mirror).awaitCompacted();
    }
  }
}

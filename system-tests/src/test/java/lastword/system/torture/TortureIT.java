package lastword.system.torture;

import static lastword.system.torture.Fault.CRASH_COPY;
import static lastword.system.torture.Fault.CRASH_ORIGIN;
import static lastword.system.torture.Fault.CUT_BROKER;
import static lastword.system.torture.Fault.CUT_COPY;
import static lastword.system.torture.Fault.CUT_ORIGIN;
import static lastword.system.torture.Fault.DROP_SLOT;
import static lastword.system.torture.Fault.FREEZE_WORKER;
import static lastword.system.torture.Fault.KILL_BROKER;
import static lastword.system.torture.Fault.KILL_WORKER;
import static lastword.system.torture.Fault.RESYNC;

import java.util.List;
import java.util.Map;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The main kinds of fault, apart and together. {@link LongTorture} has hundreds. */
class TortureIT {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void everythingComesEqualWithNoOperator() throws Exception {
    try (Stack stack = new Stack(rig.folder("torture"), 2, Map.of());
        Mirror mirror = new Mirror(stack);
        Torture torture = new Torture(mirror, Long.getLong("lastword.seed", 1))) {
      torture.inTurn(List.of(CUT_ORIGIN, KILL_WORKER, CRASH_ORIGIN, CRASH_COPY));
      torture.round(
          List.of(KILL_WORKER, KILL_BROKER, CRASH_ORIGIN, CRASH_COPY, CUT_ORIGIN, CUT_COPY));
      torture.round(List.of(FREEZE_WORKER, CUT_BROKER, DROP_SLOT, RESYNC));
      new Judge(mirror).awaitCompacted();
    }
  }
}

package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import lastword.local.connect.ConnectClient;
import lastword.local.connect.ConnectorStatus;
import lastword.system.harness.Rig;
import lastword.system.harness.Waits;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A primary is killed and its replica promoted. Each test goes on from the last one's primary. */
class FailoverIT {
  private static final Map<String, String> WAIT_FOR_STANDBY =
      Map.of("synchronized_standby_slots", "standby");

  private static Stack stack;
  private static Mirror mirror;
  private static Judge judge;

  @BeforeAll
  static void start() throws IOException {
    // The bundled Postgres is new enough for failover slots.
    stack = new Stack(new Rig().folder("failover"), 1, Stack.PATIENT, "bundled");
    mirror = new Mirror(stack);
    judge = new Judge(mirror);
    mirror.deploy();
    judge.awaitEqual();
  }

  @AfterAll
  static void stop() throws IOException {
    if (mirror != null) {
      mirror.close();
    }
    stack.close();
  }

  @Test
  void withAFailoverSlotTheSourceStreamsOn() throws Exception {
    String loads = judge.generation(Table.LEDGER);
    stack.origin.addStandby(WAIT_FOR_STANDBY);
    stack.origin.copySlotToStandby();
    failOverUnderLoad();
    assertThat(judge.generation(Table.LEDGER)).isEqualTo(loads);
  }

  @Test
  void withoutOneItResyncs() throws Exception {
    String loads = judge.generation(Table.LEDGER);
    stack.origin.addStandby(WAIT_FOR_STANDBY);
    failOverUnderLoad();
    assertThat(judge.generation(Table.LEDGER)).isNotEqualTo(loads);
  }

  @Test
  void commitsThatWereSentAndThenLostStopTheSourceUntilThatIsAccepted() throws Exception {
    stack.origin.addStandby(Map.of());
    stack.origin.copySlotToStandby();
    stack.origin.loseTouchWithStandby();
    mirror.writeThrough("lost");
    stack.origin.failOver();
    Waits.until(
        () ->
            assertThat(stack.connect().status(Mirror.SOURCE).flatMap(ConnectorStatus::failure))
                .get()
                .asString()
                .contains("failed over and lost commits", "--accept-database"));

    mirror.askForResync(Table.LEDGER, true);
    stack.connect().restart(Mirror.SOURCE);
    judge.awaitEqual();
  }

  @Test
  void lostCommitsThatWereSentBeyondTheStoredOffsetLeaveTheTopic() throws Exception {
    ConnectClient connect = stack.connect();
    stack.origin.addStandby(Map.of());
    stack.origin.copySlotToStandby();
    String stored;
    try (InputStream offsets =
        connect.url().resolve("/connectors/source/offsets").toURL().openStream()) {
      stored = new String(offsets.readAllBytes(), StandardCharsets.UTF_8);
    }
    stack.origin.loseTouchWithStandby();
    mirror.writeThrough("sent and lost");

    // What a worker leaves that dies with the primary, before it has stored another offset.
    mirror.stop(Mirror.SOURCE);
    connect.alterOffsets(Mirror.SOURCE, stored);
    stack.origin.failOver();
    connect.resume(Mirror.SOURCE);
    judge.awaitEqual();
  }

  @Test
  void theSinkWritesAgainWhatItsStandbyNeverGot() throws Exception {
    stack.copy.addStandby(Map.of());
    try (Load load = load()) {
      mirror.writeThrough("on both");
      stack.copy.loseTouchWithStandby();
      mirror.origin().execute("delete from ledger where note = 'on both'");
      mirror.writeThrough("on the old primary");
      stack.copy.failOver();
      assertThat(load.transactions()).isPositive();
    }
    judge.awaitEqual();
  }

  private static void failOverUnderLoad() {
    try (Load load = load()) {
      mirror.writeThrough("before " + stack.origin.server.port());
      stack.origin.failOver();
      assertThat(load.transactions()).isPositive();
    }
    mirror.origin().execute("delete from ledger where id in (select id from ledger limit 5)");
    judge.awaitEqual();
  }

  private static Load load() {
    return new Load(mirror.origin(), 1, Writer.LEDGER, Writer.ACCOUNTS, Writer.DOCUMENTS);
  }
}

package lastword.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import lastword.system.harness.Command;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DownIT {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void dropsOnlyWhatLastwordMadeInThisDatabase() throws Exception {
    Database db = rig.database();
    Database neighbour = rig.database();
    String first = slot(db, "lastword_a");
    String second = slot(db, "lastword_b");
    String foreign = slot(db, "other_tool");
    String neighbours = slot(neighbour, "lastword_c");
    db.execute(
        "create publication \"Ours\"",
        "comment on publication \"Ours\" is 'lastword slot " + first + "'",
        "create publication " + second);

    assertThat(Command.run(1, "down", "--from", db.url()))
        .contains("several", "--slot", first, second)
        .doesNotContain(foreign, neighbours);
    assertThat(Command.run(1, "down", "--from", db.url(), "--slot", foreign)).contains("no slot");
    assertThat(Mirrors.slots(db)).containsExactly(first, second, foreign);

    Command.run(0, "down", "--from", db.url(), "--slot", first);
    assertThat(Mirrors.slots(db)).containsExactly(second, foreign);
    Command.run(0, "down", "--from", db.url());
    assertThat(Command.run(0, "down", "--from", db.url())).contains("Nothing to drop");
    assertThat(Command.run(1, "down", "--from", db.url(), "--slot", foreign))
        .contains("pg_drop_replication_slot('" + foreign + "')");
    assertThat(Mirrors.slots(db)).containsExactly(foreign);
    assertThat(Mirrors.publications(db)).containsExactly(second);
    assertThat(Mirrors.slots(neighbour)).containsExactly(neighbours);
  }

  @Test
  void dropsAPublicationWhoseSlotIsGone() throws Exception {
    Database db = rig.database();
    db.execute("create publication p", "comment on publication p is 'lastword slot custom'");
    assertThat(Command.run(0, "down", "--from", db.url()))
        .isEqualTo("Dropped the publication p.\n");
    assertThat(Mirrors.publications(db)).isEmpty();
  }

  private String slot(Database db, String prefix) {
    return db.value(
        "select slot_name from pg_create_logical_replication_slot(?::name, 'pgoutput')",
        rig.name(prefix));
  }
}

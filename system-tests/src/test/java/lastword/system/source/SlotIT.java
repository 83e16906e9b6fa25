package lastword.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lastword.local.LocalPostgres;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What can happen to the slot, and to the server under it. */
class SlotIT {
  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pg_drop_replication_slot('$')",
        "pg_replication_slot_advance('$', pg_current_wal_lsn())"
      })
  void aSlotThatChangesWhileTheSourceConnectsIsMadeUpFor(String change) {
    Database db = rig.database();
    Workload.tables(db, 3, "t");
    Source source = new Source(rig, db, "public.*").start().awaitLoaded("t");
    source.awaitStored();
    source.stop();
    Workload.tables(db, 1, "added");
    // The source publishes the new table after its look at the slot, and before it streams.
    db.execute(
        "delete from t where id = 2",
        "create function upset() returns event_trigger language plpgsql as 'begin perform %s; end'"
            .formatted(change.replace("$", source.name()).replace("'", "''")),
        "create event trigger upset on ddl_command_start when tag in ('ALTER PUBLICATION') execute"
            + " function upset()");
    source.connector().resume();
    source.awaitEqual("t", "added");
    assertThat(source.resyncs("t")).isOne();
  }

  @Test
  void changesThatTheSlotNoLongerHasAreMadeUpFor() {
    LocalPostgres server = rig.privatePostgres(Map.of());
    String drop = "select pg_drop_replication_slot('$')";
    Map<List<String>, String> causes = new LinkedHashMap<>();

    causes.put(
        List.of(
            "alter system set max_slot_wal_keep_size = 0",
            "select pg_reload_conf()",
            "do 'begin while not exists (select from pg_replication_slots where wal_status ="
                + " ''lost'') loop perform pg_switch_wal(), pg_logical_emit_message(false, ''x'',"
                + " ''y''::text); checkpoint; end loop; end'",
            "alter system reset max_slot_wal_keep_size",
            "select pg_reload_conf()"),
        "was invalidated, as by max_slot_wal_keep_size");
    causes.put(List.of(drop), "is gone");
    causes.put(
        List.of(drop, "select pg_create_logical_replication_slot('$', 'pgoutput')"),
        "was made again or moved");
    causes.put(List.of("drop publication $", "delete from t where id = 3"), "was missing");
    causes.put(
        List.of(
            "drop publication $", "delete from t where id = 3", "create publication $ for table t"),
        "Resync of public.t, because");

    List<Runnable> upsets = new ArrayList<>();
    List<Runnable> checks = new ArrayList<>();
    causes.forEach(
        (steps, warning) -> {
          // The limit on WAL is for all slots of a server.
          Database db = upsets.isEmpty() ? rig.database(server) : rig.database();
          Workload.tables(db, 3, "t");
          Source source = new Source(rig, db, "t").start();
          upsets.add(
              () -> {
                source.awaitLoaded("t");
                rig.await(
                    () ->
                        assertThat(source.connector().offsets().toString())
                            .contains("shape")
                            .doesNotContain("backfill"));
                source.stop();
                db.execute("delete from t where id = 1");
                steps.forEach(sql -> db.execute(sql.replace("$", source.name())));
                db.execute("update t set v = 'later'");
                source.connector().resume();
              });
          checks.add(
              () ->
                  assertThat(source.awaitEqual("t").log().lines())
                      .anyMatch(line -> line.contains("WARN") && line.contains(warning)));
        });
    upsets.forEach(Runnable::run);
    checks.forEach(Runnable::run);
  }

  @Test
  void postgresCanShutDownAndTheSourceComesBackByItself() {
    LocalPostgres server = rig.privatePostgres(Map.of());
    Database db = rig.database(server);
    Workload.tables(db, 1, "t");
    Source source = new Source(rig, db, "t").start().awaitLoaded("t");
    // Paused, it cannot confirm this, and a shutdown waits for that.
    source.connector().pause();
    db.execute("insert into t values (2)", "insert into t values (3)");

    server.stop();
    assertThat(server.log()).content().contains("database system is shut down");
    server.start();
    source.connector().resume();
    db.execute("insert into t values (4)");
    source.awaitEqual("t").awaitStored();

    // A crash takes the slot back to where it was last saved.
    server.stopImmediately();
    server.start();
    db.execute("insert into t values (5)");

    source.awaitEqual("t");
    assertThat(source.records("t")).hasSize(5);
    assertThat(source.resyncs("t")).isZero();

    db.execute("alter system set synchronous_standby_names = '*'", "select pg_reload_conf()");
    assertThat(source.awaitStop()).contains("synchronous standby", "List the real standbys");
    rig.await(() -> assertThat(db.count("pg_stat_replication")).isZero());
  }

  @Test
  void aLongPauseKeepsItsConnectionAndLeavesTheBacklogInPostgres() {
    Database db = rig.database();
    Workload.tables(db, 100, "t");
    db.execute("alter database " + db.name() + " set wal_sender_timeout = '3s'");
    Source source =
        new Source(rig, db, "t")
            .with("producer.override.compression.type", "lz4")
            .start()
            .awaitLoaded("t");
    String sender =
        " from pg_stat_replication join pg_replication_slots on pid = active_pid where slot_name ="
            + " ?";
    String pid = db.value("select pid" + sender, source.name());
    source.connector().pause();

    for (int megabytes = 0; megabytes < 100; megabytes += 10) {
      db.execute("update t set v = repeat('x', 100000) || " + megabytes);
    }
    String written = db.value("select pg_current_wal_lsn()");
    String since = db.value("select now()");
    rig.await(
        () ->
            assertThat(
                    db.rows(
                        "select" + sender + " and reply_time > ?::timestamptz + '4 s'",
                        source.name(),
                        since))
                .hasSize(1));

    assertThat(
            db.column(
                "select pid" + sender + " and write_lsn < ?::pg_lsn - 50000",
                source.name(),
                written))
        .containsExactly(pid);
    source.connector().resume();
    source.awaitEqual("t");
    assertThat(source.records("t")).hasSize(1100);
  }

  @Test
  void aSlotThatAnotherReaderKeepsIsAReasonToStop() {
    Database db = rig.database();
    Workload.tables(db, 1, "t", "u");
    db.execute(
        "create role %1$s superuser login password 'pw'; alter role %1$s set wal_sender_timeout = '100ms'"
            .formatted(db.name()));
    Source first = new Source(rig, db, "t").start().awaitLoaded("t");

    Source second =
        new Source(rig, db.as(db.name(), "pw"), "u").with("slot.name", first.name()).start();

    assertThat(second.awaitStop()).contains(first.name() + " is in use", "slot.name");
    db.execute("insert into t values (2)");
    first.awaitEqual("t");
  }
}

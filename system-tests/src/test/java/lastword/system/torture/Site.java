package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lastword.local.Folders;
import lastword.local.LocalPostgres;
import lastword.local.Ports;
import lastword.system.harness.Build;
import lastword.system.harness.Cluster;
import lastword.system.harness.Database;
import lastword.system.harness.Processes;
import lastword.system.harness.Waits;

/** A database behind an address that stays, and perhaps a streaming replica of it. */
final class Site implements AutoCloseable {
  private static final String PASSWORD = "torture-s3cret";

  final Relay relay;
  volatile LocalPostgres server;
  LocalPostgres standby;
  private final Path folder;
  private final String binaries;
  private final List<LocalPostgres> all = new ArrayList<>();

  Site(Path folder, String binaries) {
    this.folder = folder;
    this.binaries = binaries;
    server = postgres();
    relay = new Relay(server.port());
  }

  Database database() {
    return database(server.port());
  }

  String relayedUrl() {
    return database(relay.port()).url();
  }

  /** Restarts the primary with these settings, and gives it a replica with no slots. */
  void addStandby(Map<String, String> primarySettings) throws IOException, InterruptedException {
    database().execute("select pg_create_physical_replication_slot('standby', true)");
    server.stop();
    standby = postgres();
    Path data = Files.createDirectories(standby.log().getParent()).resolve("data");
    Processes.run("cp", "-pR", server.log().resolveSibling("data").toString(), data.toString());
    try (Stream<Path> slots = Files.list(data.resolve("pg_replslot"))) {
      slots.forEach(Folders::delete);
    }
    Files.createFile(data.resolve("standby.signal"));
    standby.configure(
        Map.of(
            "primary_conninfo", database().url(),
            "primary_slot_name", "standby",
            "hot_standby_feedback", "on"));
    server.configure(primarySettings);
    server.start();
    standby.start();
  }

  /** Needs Postgres 17. */
  void copySlotToStandby() {
    Database replica = database(standby.port());
    Waits.until(
        () -> {
          // The standby keeps a slot only once the primary's has moved past its own snapshot.
          database().execute("select pg_log_standby_snapshot()");
          replica.execute("select pg_sync_replication_slots()");
          assertThat(replica.count("pg_replication_slots where synced and not temporary")).isOne();
        });
  }

  /** The standby gets all that is written so far, and nothing after it. */
  void loseTouchWithStandby() {
    String written = database().value("select pg_current_wal_flush_lsn()");
    String replayed = "select pg_last_wal_replay_lsn() >= ?::pg_lsn";
    Waits.until(() -> assertThat(database(standby.port()).value(replayed, written)).isEqualTo("t"));
    standby.stop();
  }

  /** Kills the primary. The address moves first, so clients may find a server that is read-only. */
  void failOver() {
    server.kill();
    standby.start();
    relay.pointAt(standby.port());
    server = standby;
    assertThat(database().value("select pg_promote()")).isEqualTo("t");
  }

  private LocalPostgres postgres() {
    // A frozen worker holds the slot for this long.
    Map<String, String> settings = Map.of("wal_sender_timeout", "15s");
    Path own = folder.resolve(String.valueOf(all.size() + 1));
    LocalPostgres made =
        new LocalPostgres(Build.INSTALLATION, own, Ports.free(), PASSWORD, settings, binaries);
    all.add(made);
    return made;
  }

  private static Database database(int port) {
    return new Cluster(Ports.HOST, port, LocalPostgres.USER, PASSWORD).database("postgres");
  }

  @Override
  public void close() throws IOException {
    all.forEach(LocalPostgres::stopImmediately);
    all.forEach(LocalPostgres::close);
    relay.close();
  }
}

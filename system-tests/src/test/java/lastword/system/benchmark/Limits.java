package lastword.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;
import lastword.system.harness.Processes;
import lastword.system.harness.Programs;
import org.postgresql.PGConnection;

/** What Postgres and the worker can do with no connector's work in the way. */
final class Limits {
  private Limits() {}

  /** Times COPY TO STDOUT and returns the text. */
  static byte[] copyOut(Database from) throws SQLException, IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream(200 * Bench.ROWS);
    try (Connection connection = from.connect()) {
      long began = System.nanoTime();
      long rows =
          connection.unwrap(PGConnection.class).getCopyAPI().copyOut("copy orders to stdout", text);
      record("backfill", "COPY TO STDOUT", rows, began);
    }
    return text.toByteArray();
  }

  static void copyIn(Bench bench, byte[] text) throws SQLException, IOException {
    Database to = bench.settle(bench.orders(0));
    try (Connection connection = to.connect()) {
      long began = System.nanoTime();
      long rows =
          connection
              .unwrap(PGConnection.class)
              .getCopyAPI()
              .copyIn("copy orders from stdin", new ByteArrayInputStream(text));
      record("sink load", "COPY FROM STDIN", rows, began);
    }
    bench.drop(to);
  }

  static void readyBytes(Bench bench, Database from) throws Exception {
    Map<String, String> config = Contender.LASTWORD.common(bench, "ready", true);
    String topic = config.get("name");
    config.put("connector.class", ReadyBytes.class.getName());
    config.put("topic", topic);
    config.put("rows", "" + Bench.ROWS);
    // More than lz4's window holds, so that they compress as real rows do.
    config.put(
        "samples", String.join("\n", from.column("select to_json(o) from orders o limit 1000")));
    bench.topics.createCompacted(topic, 1);
    try (Ends ends = new Ends(bench, topic)) {
      Stopwatch watch = new Stopwatch(bench);
      Connector connector = bench.rig.deploy(bench.worker, config);
      watch.time("backfill", "limit: ready bytes", connector, Bench.ROWS, ends::offset);
      connector.delete();
    }
  }

  /** A slot for {@link #decode}, which must be made before the changes. */
  static String slot(Bench bench, Database from) {
    String slot = bench.rig.name("limit");
    from.execute(
        "create publication " + slot + " for table orders",
        "select pg_create_logical_replication_slot('" + slot + "', 'pgoutput')");
    return slot;
  }

  static void decode(Database from, String slot, long changes, String endLsn)
      throws IOException, InterruptedException {
    long began = System.nanoTime();
    String messages =
        from.value(
            "select count(*) from pg_logical_slot_peek_binary_changes(?, null, null,"
                + " 'proto_version', '1', 'publication_names', ?)",
            slot,
            slot);
    record("stream", "decoding alone", changes, began);
    assertThat(Long.parseLong(messages)).isGreaterThan(changes);
    began = System.nanoTime();
    Processes.run(
        Programs.require("pg_recvlogical"),
        "-d",
        from.url(),
        "--slot",
        slot,
        "--start",
        "--no-loop",
        "--endpos",
        endLsn,
        "-o",
        "proto_version=1",
        "-o",
        "publication_names=" + slot,
        "--fsync-interval=0",
        "-f",
        "/dev/null");
    record("stream", "pg_recvlogical", changes, began);
  }

  private static void record(String work, String limit, long records, long began) {
    Figures.record(
        work, "limit: " + limit, records * 1e9 / (System.nanoTime() - began), "records/s");
  }
}

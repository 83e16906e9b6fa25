package lastword.system.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import lastword.system.harness.Database;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The checks that end each turn: every row's every column, by plain SQL and a plain consumer. */
final class Equality {
  private static final String OUR_STRUCT =
      "total::text, paid, ref, email, note, attrs::text, to_json(updated_at) #>> '{}' updated_at";

  /** Debezium writes a decimal as the base 64 of its unscaled two's complement. */
  private static final String PEERS_STRUCT =
      """
      (select encode(decode(case when length(h) % 2 = 1 then '0' when h >= '8' then '00' else '' end || h, 'hex'), 'base64')
       from to_hex((total * 100)::bigint) h) total,
      paid, ref, email, note, attrs::text, to_char(updated_at, 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"') updated_at
      """;

  /** By database, query and state of the table, since each takes seconds. */
  private static final Map<String, Long> DIGESTS = new HashMap<>();

  private Equality() {}

  /** The topic must hold exactly so many records, or the source did other work than was timed. */
  static void requireTopic(
      Bench bench, String topic, long records, Contender writer, Database table)
      throws SQLException {
    long[] hashes = new long[(int) (2 * records)];
    long seen = 0;
    try (Ends ends = new Ends(bench, topic)) {
      ends.consumer.assign(List.of(ends.partition));
      ends.consumer.seekToBeginning(List.of(ends.partition));
      for (long end = ends.offset(); ends.consumer.position(ends.partition) < end; ) {
        for (ConsumerRecord<byte[], byte[]> record : ends.consumer.poll(Duration.ofSeconds(1))) {
          String key = payload(record.key());
          hashes[Integer.parseInt(key.substring(key.indexOf(':') + 1, key.length() - 1))] =
              record.value() == null ? 0 : hash(payload(record.value()));
          seen++;
        }
      }
    }
    assertThat(seen).as("records in %s", topic).isEqualTo(records);
    String row =
        writer.format() == Contender.Format.BYTES
            ? "*"
            : "id, customer_id, status, " + (writer.ours() ? OUR_STRUCT : PEERS_STRUCT);
    assertThat(Arrays.stream(hashes).sum()).as("digest of %s", topic).isEqualTo(digest(table, row));
  }

  static void requireCopy(Database copy, Database table) {
    String sql =
        "select count(*), sum(hash_record_extended(row(id, customer_id, status, total, paid, ref,"
            + " email, note, attrs, updated_at), 0)) from orders";
    assertThat(copy.rows(sql)).isEqualTo(table.rows(sql));
  }

  private static long digest(Database table, String row) throws SQLException {
    String key = table.name() + table.value("select max(id) from orders") + row;
    if (!DIGESTS.containsKey(key)) {
      long sum = 0;
      try (Connection connection = table.connect();
          Statement statement = connection.createStatement()) {
        connection.setAutoCommit(false);
        statement.setFetchSize(10_000);
        ResultSet rows =
            statement.executeQuery("select to_json(o) from (select " + row + " from orders) o");
        while (rows.next()) {
          sum += hash(rows.getString(1));
        }
      }
      DIGESTS.put(key, sum);
    }
    return DIGESTS.get(key);
  }

  private static String payload(byte[] json) {
    String text = new String(json, ISO_8859_1);
    String mark = "\"payload\":";
    return text.startsWith("{\"schema\"")
        ? text.substring(text.lastIndexOf(mark) + mark.length(), text.length() - 1)
        : text;
  }

  private static long hash(String row) {
    CRC32C crc = new CRC32C();
    crc.update(row.getBytes(ISO_8859_1));
    return crc.getValue() << 32 | Integer.toUnsignedLong(row.hashCode());
  }
}

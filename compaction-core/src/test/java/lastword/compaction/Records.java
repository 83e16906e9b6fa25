package lastword.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.partitioner.KeyRule;

/** Entries and surveys for tests. */
final class Records {
  static final Survey.Origin ORIGIN = new Survey.Origin("cluster", "topic-id");
  static final Placement MURMUR2 = new Placement(KeyRule.MURMUR2);

  private Records() {}

  static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  static byte[] entry(String key, String value) {
    return entry(key, value, 0, 0, 0);
  }

  static byte[] entry(String key, String value, int partition, long offset, long timestamp) {
    return Entry.of(
        ByteBuffer.wrap(bytes(key)),
        value == null ? null : ByteBuffer.wrap(bytes(value)),
        partition,
        offset,
        timestamp);
  }

  static String value(byte[] entry) {
    return Entry.ifLive(entry) == null ? null : new String(Entry.value(entry), UTF_8);
  }

  /** All that an entry says. */
  static String fields(byte[] entry) {
    return "%s=%s at %s, %d"
        .formatted(
            new String(Entry.key(entry), UTF_8),
            value(entry),
            Entry.place(entry),
            Entry.timestamp(entry));
  }

  static Map<String, String> contents(Table table) {
    Map<String, String> all = new HashMap<>();
    table.forEach(
        entry ->
            assertThat(all.put(new String(Entry.key(entry), UTF_8), value(entry)))
                .as("a second visit")
                .isNull());
    return all;
  }

  static Survey survey(long askedAt, long retention, Long... ends) {
    return new Survey(
        askedAt,
        askedAt,
        ORIGIN,
        retention,
        Collections.nCopies(ends.length, 0L),
        List.of(ends),
        null,
        true);
  }
}

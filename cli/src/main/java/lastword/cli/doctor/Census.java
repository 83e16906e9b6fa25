package lastword.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.cli.kafka.Buckets;
import lastword.cli.kafka.Scans;
import lastword.cli.terminal.Words;
import lastword.compaction.Key;
import lastword.compaction.topic.TopicInfo;
import lastword.partitioner.SkewSample;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What one pass over a topic's records found. Arrays are by partition. */
final class Census {
  /** How many keys have some fault, and a few of them. */
  static final class Keys {
    private final List<String> examples = new ArrayList<>();
    long count;

    void add(Key key) {
      if (count++ < 3) {
        examples.add("%.80s".formatted(Words.printable(key.bytes())));
      }
    }

    @Override
    public String toString() {
      return Words.count(count, "key")
          + " ("
          + String.join(", ", examples)
          + (count > examples.size() ? ", ...)" : ")");
    }
  }

  private record Last(int partition, long timestamp, int bytes, byte kind) {}

  private static final byte VALUE = 0;
  private static final byte TOMBSTONE = 1;
  private static final byte HOLLOW = 2;
  private static final byte[] NULL = "null".getBytes(UTF_8);

  final long[] bytes;

  /** The bytes of each key's last record, which is all that compaction must keep. */
  private final long[] lastBytes;

  final long[] liveKeys;
  final long[] newest;
  final Keys hollow = new Keys();
  final Keys scattered = new Keys();
  final SkewSample sample;
  long records;

  Census(Scans scans, TopicInfo topic) {
    bytes = new long[topic.partitions()];
    lastBytes = bytes.clone();
    liveKeys = bytes.clone();
    newest = bytes.clone();
    sample = new SkewSample(topic.partitions());
    try (Buckets buckets = new Buckets()) {
      scans.read(topic, record -> add(record, buckets));
      buckets.<Map<Integer, Last>>fold(
          HashMap::new,
          (last, data) ->
              last.put(
                  data.getInt(0),
                  new Last(data.getInt(), data.getLong(), data.getInt(), data.get())),
          (key, last) -> count(key, last.values()));
    }
  }

  private void add(ConsumerRecord<byte[], byte[]> record, Buckets buckets) {
    int partition = record.partition();
    byte[] value = record.value();
    int size = Math.max(0, record.serializedKeySize()) + Math.max(0, record.serializedValueSize());
    records++;
    bytes[partition] += size;
    newest[partition] = Math.max(newest[partition], record.timestamp());
    sample.add(partition, record.key());
    if (record.key() != null) {
      byte kind =
          value == null
              ? TOMBSTONE
              : value.length == 0 || Arrays.equals(value, NULL) ? HOLLOW : VALUE;
      buckets.add(
          record.key(),
          ByteBuffer.allocate(17)
              .putInt(partition)
              .putLong(record.timestamp())
              .putInt(size)
              .put(kind)
              .array());
    }
  }

  private void count(Key key, Collection<Last> lasts) {
    lasts.forEach(last -> lastBytes[last.partition()] += last.bytes());
    List<Last> live = lasts.stream().filter(last -> last.kind() != TOMBSTONE).toList();
    live.forEach(last -> liveKeys[last.partition()]++);
    if (live.stream().anyMatch(last -> last.kind() == HOLLOW)) {
      hollow.add(key);
    }
    // A later tombstone in another partition never removes the value.
    if (live.size() > 1
        || (live.size() == 1
            && lasts.stream()
                .anyMatch(
                    last ->
                        last.kind() == TOMBSTONE && last.timestamp() >= live.get(0).timestamp()))) {
      scattered.add(key);
    }
  }

  /** The share of a partition's bytes that later records have replaced. */
  double replaced(int partition) {
    return bytes[partition] == 0 ? 0 : 1 - (double) lastBytes[partition] / bytes[partition];
  }
}

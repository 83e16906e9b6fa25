package lastword.system.benchmark.partitioner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import lastword.partitioner.PerTopicPartitioner;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.PartitionInfo;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** For JMH: what a producer does to place one keyed record among twelve partitions. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(value = 1, jvmArgs = "-Xmx512m")
@Warmup(iterations = 4, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 250, timeUnit = TimeUnit.MILLISECONDS)
public class PerRecord {
  private static final int KEYS = 1024;

  /** Not a power of two, for which lastword needs no division. */
  private static final int PARTITIONS = 12;

  @Param("murmur2")
  public String rule;

  /** A key's text, with %d for an id of eight digits. */
  @Param("%d")
  public String pattern;

  private final String[] keys = new String[KEYS];
  private final byte[][] bytes = new byte[KEYS][];
  private String topic;
  private Cluster cluster;
  private Partitioner partitioner;
  private MessageDigest digest;
  private int next;

  @Setup
  public void start() throws NoSuchAlgorithmException {
    Random random = new Random(1);
    Arrays.setAll(keys, i -> pattern.replace("%d", "" + random.nextInt(10_000_000, 100_000_000)));
    Arrays.setAll(bytes, i -> keys[i].getBytes(UTF_8));
    topic = "shop.public.orders";
    Node node = new Node(1, "localhost", 1);
    List<PartitionInfo> partitions =
        IntStream.range(0, PARTITIONS)
            .mapToObj(p -> new PartitionInfo(topic, p, node, null, null))
            .toList();
    cluster = new Cluster("c", List.of(node), partitions, Set.of(), Set.of());
    digest = MessageDigest.getInstance("SHA-256");
    partitioner = new PerTopicPartitioner();
    partitioner.configure(
        rule.equals("pin")
            ? Map.of("sticky.partitioner.keys", "pin")
            : Map.of("topic.partitioners", topic + ":" + rule));
  }

  @Benchmark
  public int lastword() {
    return place(next());
  }

  /** As KafkaProducer does it when it has no partitioner.class. */
  @Benchmark
  public int kafka() {
    return BuiltInPartitioner.partitionForKey(
        bytes[next()], cluster.partitionsForTopic(topic).size());
  }

  @Benchmark
  public byte[] jdk() {
    return digest.digest(bytes[next()]);
  }

  @TearDown
  public void check() {
    for (int i = 0; i < KEYS; i++) {
      int expected =
          switch (rule) {
            case "pin" -> place(i);
            case "murmur2" -> BuiltInPartitioner.partitionForKey(bytes[i], PARTITIONS);
            case "modulo" -> Integer.parseInt(keys[i].replaceAll("\\D", "")) % PARTITIONS;
            case "crc32" -> (int) (crc32(bytes[i]) % PARTITIONS);
            case "fnv1a" -> Math.abs(fnv1a(bytes[i]) % PARTITIONS);
            default ->
                Integer.remainderUnsigned(
                    Integer.reverseBytes(ByteBuffer.wrap(digest.digest(bytes[i])).getInt()),
                    PARTITIONS);
          };
      if (place(i) != expected) {
        throw new AssertionError(rule + " has misplaced " + keys[i]);
      }
    }
  }

  private static long crc32(byte[] key) {
    CRC32 sum = new CRC32();
    sum.update(key);
    return sum.getValue();
  }

  private static int fnv1a(byte[] key) {
    int hash = 0x811c9dc5;
    for (byte b : key) {
      hash = (hash ^ (b & 0xff)) * 0x01000193;
    }
    return hash;
  }

  private int place(int key) {
    return partitioner.partition(topic, keys[key], bytes[key], null, null, cluster);
  }

  private int next() {
    return next++ & (KEYS - 1);
  }
}

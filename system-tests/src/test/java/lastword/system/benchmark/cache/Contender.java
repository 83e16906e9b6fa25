package lastword.system.benchmark.cache;

import io.kcache.KafkaCache;
import io.kcache.KafkaCacheConfig;
import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import lastword.compaction.CompactedCache;
import lastword.system.benchmark.Broker;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serdes;

/** Loads {@link Orders} in a new JVM, and prints the milliseconds taken and the bytes held. */
final class Contender {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private Contender() {}

  /**
   * Kafka's address; then {@code kcache}, {@code lastword} and any snapshot directory, or {@code
   * consumer} and an offset.
   */
  public static void main(String[] arguments) throws IOException {
    Map<String, String> kafka =
        Map.of(
            "bootstrap.servers", arguments[0],
            "max.poll.records", "10000",
            "max.partition.fetch.bytes", "8388608");
    switch (arguments[1]) {
      case "kcache" -> kcache(kafka);
      case "lastword" -> lastword(kafka, arguments.length > 2 ? Path.of(arguments[2]) : null);
      default -> consumer(kafka, Long.parseLong(arguments[2]));
    }
  }

  /** The limit: Kafka's client alone, which reads from an offset to the end and keeps nothing. */
  private static void consumer(Map<String, String> kafka, long from) {
    long began = System.nanoTime();
    Deserializer<ByteBuffer> bytes = new ByteBufferDeserializer();
    try (var consumer = new KafkaConsumer<>(new HashMap<String, Object>(kafka), bytes, bytes)) {
      TopicPartition partition = new TopicPartition(Broker.TOPIC, 0);
      consumer.assign(List.of(partition));
      consumer.seek(partition, from);
      while (consumer.position(partition) < Orders.RECORDS) {
        consumer.poll(LIMIT);
      }
      System.out.println((System.nanoTime() - began) / 1_000_000);
    }
  }

  private static void lastword(Map<String, String> kafka, Path snapshots) {
    long began = System.nanoTime();
    var builder =
        CompactedCache.builder(Serdes.String(), Serdes.String()).kafka(kafka).topic(Broker.TOPIC);
    if (snapshots != null) {
      builder.snapshotDirectory(snapshots);
    }
    try (CompactedCache<String, String> cache = builder.build()) {
      cache.awaitReady(LIMIT);
      report(began, cache::size, cache::get);
    }
  }

  private static void kcache(Map<String, String> kafka) throws IOException {
    Map<String, String> config = new HashMap<>();
    kafka.forEach((name, value) -> config.put("kafkacache." + name, value));
    config.put("kafkacache.topic", Broker.TOPIC);
    config.put("kafkacache.backing.cache", "memory");
    config.put("kafkacache.init.timeout.ms", "" + LIMIT.toMillis());
    // It then makes no producer, which lastword's cache makes only for a write.
    config.put("kafkacache.topic.read.only", "true");
    long began = System.nanoTime();
    try (var cache =
        new KafkaCache<>(new KafkaCacheConfig(config), Serdes.String(), Serdes.String())) {
      cache.init();
      report(began, cache::size, cache::get);
    }
  }

  private static void report(long began, LongSupplier size, UnaryOperator<String> copy) {
    long millis = (System.nanoTime() - began) / 1_000_000;
    System.gc();
    long bytes =
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed()
            + ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    Orders.check(size.getAsLong(), copy);
    System.out.println(millis + " " + bytes);
  }
}

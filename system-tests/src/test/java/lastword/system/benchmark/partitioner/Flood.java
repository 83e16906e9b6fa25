package lastword.system.benchmark.partitioner;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import lastword.system.benchmark.Broker;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends keyless records of 100 bytes as fast as it can, and prints how many went in a second. */
final class Flood {
  static final int PARTITIONS = 128;

  private static final int WARM_UP = 2_000_000;
  private static final int RECORDS = 3_000_000;
  private static final String EVENT =
      "{\"event\":\"page_view\",\"session\":\"%s\",\"item\":%08d,\"seen\":true}  ";

  private Flood() {}

  /** Kafka's address, {@code default} or {@code batched}, and a partitioner.class or nothing. */
  public static void main(String[] arguments) {
    Map<String, Object> servers = Map.of("bootstrap.servers", arguments[0]);
    Map<String, Object> config = new HashMap<>(servers);
    if (arguments[1].equals("batched")) {
      config.putAll(Map.of("batch.size", 262_144, "linger.ms", 5, "compression.type", "lz4"));
    }
    if (!arguments[2].isEmpty()) {
      config.put("partitioner.class", arguments[2]);
    }
    Random random = new Random(1);
    byte[][] events = new byte[1 << 15][];
    Arrays.setAll(events, i -> event(random));

    long before = stored(servers);
    long nanos;
    try (var producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      send(producer, events, WARM_UP);
      long began = System.nanoTime();
      send(producer, events, RECORDS);
      nanos = System.nanoTime() - began;
    }
    long added = stored(servers) - before;
    if (added != WARM_UP + RECORDS) {
      throw new AssertionError("The topic gained " + added + " of " + (WARM_UP + RECORDS));
    }
    System.out.println(RECORDS * 1_000_000_000L / nanos);
  }

  private static byte[] event(Random random) {
    UUID session = new UUID(random.nextLong(), random.nextLong());
    return EVENT.formatted(session, random.nextInt(100_000_000)).getBytes(UTF_8);
  }

  private static void send(KafkaProducer<byte[], byte[]> producer, byte[][] events, int records) {
    for (int i = 0; i < records; i++) {
      var unused = producer.send(new ProducerRecord<>(Broker.TOPIC, events[i % events.length]));
    }
    producer.flush();
  }

  private static long stored(Map<String, Object> servers) {
    List<TopicPartition> partitions =
        IntStream.range(0, PARTITIONS).mapToObj(p -> new TopicPartition(Broker.TOPIC, p)).toList();
    try (var consumer =
        new KafkaConsumer<>(servers, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      return consumer.endOffsets(partitions).values().stream().mapToLong(end -> end).sum();
    }
  }
}

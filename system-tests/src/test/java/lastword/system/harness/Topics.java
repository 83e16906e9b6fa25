package lastword.system.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Plain Kafka clients. Keys and values as strings are UTF-8, and null is null. */
public final class Topics implements AutoCloseable {
  private final String bootstrapServers;
  private final Admin admin;
  private final KafkaProducer<byte[], byte[]> producer;

  public Topics(String bootstrapServers) {
    this.bootstrapServers = bootstrapServers;
    Map<String, Object> config = Map.of("bootstrap.servers", bootstrapServers);
    admin = Admin.create(config);
    // A new partition can refuse a producer's first batch and take its second. It then never takes
    // the first, so only one is sent at a time.
    Map<String, Object> inOrder =
        Map.of("bootstrap.servers", bootstrapServers, "max.in.flight.requests.per.connection", 1);
    producer = new KafkaProducer<>(inOrder, new ByteArraySerializer(), new ByteArraySerializer());
  }

  public Admin admin() {
    return admin;
  }

  public KafkaProducer<byte[], byte[]> producer() {
    return producer;
  }

  public void createCompacted(String topic, int partitions) {
    create(topic, partitions, Map.of("cleanup.policy", "compact"));
  }

  public void create(String topic, int partitions, Map<String, String> config) {
    get(
        admin
            .createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(config)))
            .all());
  }

  /** Returns the record's offset once the broker has it. */
  public long send(String topic, String key, String value) {
    return get(producer.send(new ProducerRecord<>(topic, bytes(key), bytes(value)))).offset();
  }

  /** All committed records, in order within each partition; none if there is no such topic. */
  public List<ConsumerRecord<byte[], byte[]>> records(String topic) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            bootstrapServers,
            "isolation.level",
            "read_committed",
            "allow.auto.create.topics",
            false,
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            20,
            "max.poll.records",
            10_000);
    try (var consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(partition -> new TopicPartition(topic, partition.partition()))
              .toList();
      consumer.assign(partitions);
      Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
      List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
      Instant deadline = Instant.now().plusSeconds(120);
      while (partitions.stream().anyMatch(p -> consumer.position(p) < ends.get(p))) {
        if (Instant.now().isAfter(deadline)) {
          throw new AssertionError("Could not read " + topic + " to " + ends);
        }
        consumer.poll(Duration.ofMillis(50)).forEach(records::add);
      }
      return records;
    }
  }

  /** The last value of each key, without the keys whose last record is a tombstone. */
  public Map<String, String> lastValues(String topic) {
    Map<String, String> values = new TreeMap<>();
    for (ConsumerRecord<byte[], byte[]> record : records(topic)) {
      values.compute(text(record.key()), (key, old) -> text(record.value()));
    }
    return values;
  }

  public static String text(byte[] bytes) {
    return bytes == null ? null : new String(bytes, UTF_8);
  }

  public static byte[] bytes(String text) {
    return text == null ? null : text.getBytes(UTF_8);
  }

  /** A future's result, without checked exceptions. */
  public static <T> T get(Future<T> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      throw new CompletionException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CompletionException(e);
    }
  }

  @Override
  public void close() {
    producer.close(Duration.ofSeconds(5));
    admin.close(Duration.ofSeconds(5));
  }
}

package lastword.system.benchmark;

import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Asks for the end offset of a topic's one partition, cheaply enough to do it all the time. */
final class Ends implements AutoCloseable {
  final KafkaConsumer<byte[], byte[]> consumer;
  final TopicPartition partition;
  private boolean exists;

  Ends(Bench bench, String topic) {
    partition = new TopicPartition(topic, 0);
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            bench.kafka.bootstrapServers(),
            "allow.auto.create.topics",
            false,
            "isolation.level",
            "read_committed",
            "max.poll.records",
            10_000,
            "max.partition.fetch.bytes",
            8 << 20,
            "fetch.max.wait.ms",
            20,
            "retry.backoff.ms",
            5);
    consumer =
        new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  long offset() {
    exists = exists || !consumer.partitionsFor(partition.topic()).isEmpty();
    return exists ? consumer.endOffsets(List.of(partition)).get(partition) : 0;
  }

  @Override
  public void close() {
    consumer.close();
  }
}

package lastword.system.docker;

import java.time.Duration;
import java.util.Map;
import lastword.compaction.CompactedCache;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringSerializer;

/** An application with both libraries, for the exporter to watch. Arguments: Kafka and a topic. */
final class Service {
  private Service() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers", arguments[0],
            "client.id", "my service",
            "partitioner.class", "lastword.partitioner.ModuloPartitioner");
    try (var producer =
            new KafkaProducer<>(settings, new StringSerializer(), new StringSerializer());
        var cache =
            CompactedCache.builder(Serdes.String(), Serdes.String())
                .topic(arguments[1])
                .kafka(Map.of("bootstrap.servers", arguments[0]))
                .build()) {
      producer.send(new ProducerRecord<>(arguments[1], "3", "not JSON")).get();
      cache.awaitReady(Duration.ofMinutes(2));
      System.out.println("ready");
      Thread.currentThread().join();
    }
  }
}

package lastword.system.benchmark.cache;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.UnaryOperator;
import lastword.system.benchmark.Broker;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** The topic that the caches load: a million keys, each written three times. */
final class Orders {
  private static final int KEYS = 1_000_000;
  private static final List<String> STATUS = List.of("new", "paid", "shipped");
  private static final int VERSIONS = STATUS.size();

  static final long RECORDS = (long) KEYS * VERSIONS;

  private Orders() {}

  static void write(String servers) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            servers,
            "batch.size",
            262_144,
            "linger.ms",
            5,
            "compression.type",
            "lz4");
    try (var producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      for (int version = 1; version <= VERSIONS; version++) {
        for (int id = 0; id < KEYS; id++) {
          var unused = producer.send(new ProducerRecord<>(Broker.TOPIC, key(id), row(id, version)));
        }
      }
    }
  }

  /** Throws unless a copy has the last value of every key, and no other key. */
  static void check(long size, UnaryOperator<String> copy) {
    if (size != KEYS) {
      throw new AssertionError("The copy has " + size + " keys, and the topic " + KEYS);
    }
    for (int id = 0; id < KEYS; id++) {
      if (!row(id, VERSIONS).equals(copy.apply(key(id)))) {
        throw new AssertionError("The copy has " + copy.apply(key(id)) + " for " + key(id));
      }
    }
  }

  private static String key(int id) {
    return "{\"id\":" + id + "}";
  }

  private static String row(int id, int version) {
    SplittableRandom random = new SplittableRandom((long) version * KEYS + id);
    return ("{\"id\":" + id + ",\"customer_id\":" + id % 50_000)
        + (",\"status\":\"" + STATUS.get(version - 1))
        + ("\",\"total\":" + random.nextInt(2000) + ".50")
        + (",\"ref\":\"" + new UUID(random.nextLong(), random.nextLong()))
        + ("\",\"version\":" + version + "}");
  }
}

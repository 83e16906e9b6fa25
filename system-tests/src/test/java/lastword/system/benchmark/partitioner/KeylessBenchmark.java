package lastword.system.benchmark.partitioner;

import java.util.List;
import java.util.Map;
import lastword.partitioner.StickyPartitioner;
import lastword.system.benchmark.Broker;
import lastword.system.benchmark.Figures;
import org.apache.kafka.clients.producer.RoundRobinPartitioner;
import org.junit.jupiter.api.Test;

/** A producer's rate of records without a key, on 128 partitions. */
class KeylessBenchmark {
  @Test
  void throughput() throws Exception {
    try (Broker broker = new Broker(Flood.PARTITIONS, Map.of())) {
      for (int round = 0; round < Integer.getInteger("lastword.rounds", 2); round++) {
        // Each contender's best run counts, so each gets the settings that suit it.
        for (String settings : List.of("default", "batched")) {
          measure(broker, "lastword", settings, StickyPartitioner.class.getName());
          measure(broker, "Kafka's round-robin", settings, RoundRobinPartitioner.class.getName());
          measure(broker, "Kafka's default", settings, "");
        }
      }
    }
  }

  private static void measure(Broker broker, String contender, String settings, String partitioner)
      throws Exception {
    long rate = broker.run(Flood.class, settings, partitioner).get(0);
    Figures.record("sticky, keyless records", contender, (double) rate, "records/s");
  }
}

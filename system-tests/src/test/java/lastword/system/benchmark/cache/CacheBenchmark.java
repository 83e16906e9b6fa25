package lastword.system.benchmark.cache;

import java.util.List;
import java.util.Map;
import lastword.system.benchmark.Broker;
import lastword.system.benchmark.Figures;
import org.junit.jupiter.api.Test;

/** The time from building a cache to ready, and the memory that it then holds. */
class CacheBenchmark {
  private static final String COLD = "cache, cold start";
  private static final String RESTART = "cache, restart from a snapshot";
  private static final String MEMORY = "cache, memory held";

  /** The cleaner is kept away, so that every contender reads the same records. */
  private static final Map<String, String> TOPIC =
      Map.of("cleanup.policy", "compact", "min.compaction.lag.ms", "86400000");

  @Test
  void aMillionKeysWrittenThreeTimes() throws Exception {
    try (Broker broker = new Broker(1, TOPIC)) {
      Orders.write(broker.address());
      String snapshots = broker.folder.resolve("snapshots").toString();
      // Leaves the snapshot, and warms the broker.
      broker.run(Contender.class, "lastword", snapshots);
      for (int round = 0; round < Integer.getInteger("lastword.rounds", 4); round++) {
        for (String contender : List.of("kcache", "lastword")) {
          List<Long> cold = broker.run(Contender.class, contender);
          Figures.record(COLD, contender, (double) cold.get(0), "ms");
          Figures.record(MEMORY, contender, cold.get(1) / 1e6, "MB");
          // kcache has no snapshot of a cache in memory, so its every start is cold.
          List<Long> restart =
              contender.equals("kcache") ? cold : broker.run(Contender.class, contender, snapshots);
          Figures.record(RESTART, contender, (double) restart.get(0), "ms");
        }
        limit(broker, COLD, "limit: a consumer that keeps nothing", 0);
        limit(broker, RESTART, "limit: a consumer that reads one record", Orders.RECORDS - 1);
      }
    }
  }

  private static void limit(Broker broker, String work, String name, long offset) throws Exception {
    long millis = broker.run(Contender.class, "consumer", "" + offset).get(0);
    Figures.record(work, name, (double) millis, "ms");
  }
}

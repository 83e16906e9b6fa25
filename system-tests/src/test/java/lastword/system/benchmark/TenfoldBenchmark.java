package lastword.system.benchmark;

import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** lastword alone at ten times the rows, to show that its time grows in step with them. */
class TenfoldBenchmark {
  private static final long ROWS = 10L * Bench.ROWS;

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void eachWorkOnce() throws Exception {
    try (Bench bench = new Bench(rig, false)) {
      Database from = bench.orders(ROWS);
      Feed feed = new Feed(bench, Contender.LASTWORD, from);
      feed.time("backfill, ten times the rows", ROWS);
      Copy copy = new Copy(bench, Contender.LASTWORD, feed.topic, from);
      copy.time("sink load, ten times the rows", 1);
      from.execute(
          "call churn_orders(%d, %d, 7000)".formatted(ROWS, ROWS / 100),
          "call add_orders(%1$d, %1$d)".formatted(ROWS + ROWS / 5 + 1));
      bench.settle(from);
      feed.time("stream, ten times the rows", ROWS + 1);
      copy.time("sink churn, ten times the rows", 5);
    }
  }
}

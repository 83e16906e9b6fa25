package lastword.system.benchmark;

import static lastword.system.benchmark.Bench.ROWS;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import lastword.system.benchmark.Contender.Format;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Backfill and stream catch-up, against Debezium's Postgres source. */
class SourceBenchmark {
  private static final List<Contender> STREAMING =
      List.of(Contender.LASTWORD, new Contender(false, Format.STRUCTS), Contender.DEBEZIUM);
  private static final List<Contender> BACKFILL_ONLY =
      List.of(new Contender(true, Format.STRUCTS), new Contender(true, Format.SCHEMAS));

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void againstThePeer() throws Exception {
    try (Bench bench = new Bench(rig, false)) {
      run(
          bench,
          "",
          Stream.concat(STREAMING.stream(), BACKFILL_ONLY.stream()).toList(),
          Bench.wants("limit"));
    }
  }

  @Test
  void exactlyOnce() throws Exception {
    try (Bench bench = new Bench(rig, true)) {
      run(bench, ", exactly once", List.of(Contender.LASTWORD), false);
    }
  }

  private void run(Bench bench, String variant, List<Contender> contenders, boolean limits)
      throws Exception {
    Database from = bench.orders(ROWS);
    List<Feed> feeds = new ArrayList<>();
    List<String> slots = new ArrayList<>();
    for (int round = 0; round < Bench.ROUNDS; round++) {
      for (Contender contender : contenders) {
        if (Bench.wants(contender.name())) {
          Feed feed = new Feed(bench, contender, from);
          feed.time("backfill" + variant, ROWS);
          feeds.add(feed);
        }
      }
      if (limits) {
        Limits.copyOut(from);
        Limits.readyBytes(bench, from);
        slots.add(Limits.slot(bench, from));
      }
    }
    from.execute("call churn_orders(%d, %d, %d)".formatted(ROWS, ROWS / 100, ROWS / 10));
    String end = from.value("select pg_current_wal_lsn()");
    bench.settle(from);
    for (Feed feed : feeds) {
      if (STREAMING.contains(feed.contender)) {
        feed.time("stream" + variant, ROWS);
      }
    }
    for (String slot : slots) {
      Limits.decode(from, slot, ROWS, end);
    }
  }
}

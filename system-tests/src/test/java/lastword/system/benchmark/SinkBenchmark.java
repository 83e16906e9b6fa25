package lastword.system.benchmark;

import static lastword.system.benchmark.Bench.ROWS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lastword.system.benchmark.Contender.Format;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** First load and churn, against Debezium's JDBC sink. */
class SinkBenchmark {
  private static final List<Contender> CHURNING = List.of(Contender.LASTWORD, Contender.DEBEZIUM);
  private static final List<Contender> LOAD_ONLY =
      List.of(
          new Contender(true, Format.SCHEMAS),
          new Contender(true, Format.AVRO),
          new Contender(false, Format.AVRO));

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void againstThePeer() throws Exception {
    try (Bench bench = new Bench(rig, false)) {
      Database from = bench.orders(ROWS);
      // lastword's source writes the bytes. Both sinks read the other formats as Debezium writes
      // them.
      Map<Format, Feed> feeds = new HashMap<>();
      List<Copy> copies = new ArrayList<>();
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (Contender contender : Stream.concat(CHURNING.stream(), LOAD_ONLY.stream()).toList()) {
          if (Bench.wants(contender.name())) {
            Feed feed =
                feeds.computeIfAbsent(
                    contender.format(),
                    format ->
                        new Feed(bench, new Contender(format == Format.BYTES, format), from)
                            .fill(ROWS));
            Copy copy = new Copy(bench, contender, feed.topic, from);
            copy.time("sink load", 1);
            copies.add(copy);
          }
        }
        if (Bench.wants("limit")) {
          Limits.copyIn(bench, Limits.copyOut(from));
        }
      }
      // The last insert marks the end, which would otherwise be deletes.
      from.execute(
          "call churn_orders(%d, %d, 7000)".formatted(ROWS, ROWS / 100),
          "call add_orders(%1$d, %1$d)".formatted(ROWS + ROWS / 5 + 1));
      bench.settle(from);
      feeds.values().stream()
          .filter(feed -> CHURNING.contains(feed.contender))
          .forEach(feed -> feed.fill(ROWS + 1));
      for (Copy copy : copies) {
        if (CHURNING.contains(copy.contender)) {
          copy.time("sink churn", 5);
        }
      }
    }
  }
}

package lastword.system.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.Map;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;

/** One contender's source and its topic. It runs only during its turns. */
final class Feed {
  final Contender contender;
  final String topic;
  private final Bench bench;
  private final Database from;
  private final Map<String, String> config;
  private Connector connector;
  private long sent;

  Feed(Bench bench, Contender contender, Database from) {
    this.bench = bench;
    this.contender = contender;
    this.from = from;
    config = contender.source(bench, from);
    topic = Contender.topic(config.get("name"));
  }

  /**
   * Times the next records, which must be exactly so many, and checks that the topic equals the
   * table.
   */
  void time(String work, long records) throws Exception {
    try (Ends ends = new Ends(bench, topic)) {
      long before = ends.offset();
      Stopwatch watch = new Stopwatch(bench);
      start();
      watch.time(work, contender.name(), connector, records, () -> ends.offset() - before);
    }
    stopAfter(records);
  }

  /** The same with no clock. */
  Feed fill(long records) {
    sent += records;
    try (Ends ends = new Ends(bench, topic)) {
      start();
      bench.rig.await(Bench.PATIENCE, () -> assertThat(ends.offset()).isGreaterThanOrEqualTo(sent));
      stop();
      assertThat(ends.offset()).as("records in %s", topic).isEqualTo(sent);
    }
    return this;
  }

  private void stopAfter(long records) throws SQLException {
    sent += records;
    // Transaction markers take offsets too, so the last records may still be on their way.
    bench.rig.await(Bench.PATIENCE, () -> assertThat(!contender.ours() || isStored()).isTrue());
    Equality.requireTopic(bench, topic, sent, contender, from);
    stop();
  }

  private void start() {
    if (connector == null) {
      connector = bench.rig.deploy(bench.worker, config);
    } else {
      bench.worker.client().resume(connector.name());
    }
  }

  private boolean isStored() {
    String offsets =
        connector.offsets().stream()
            .map(row -> row.get("offset").get("tables").text())
            .collect(joining());
    return offsets.contains(topic) && !offsets.contains("backfill") && !offsets.contains("sweep");
  }

  private void stop() {
    bench.rig.await(
        () ->
            assertThat(!contender.ours() || isStored()).as("the first load is on record").isTrue());
    connector.stop();
  }
}

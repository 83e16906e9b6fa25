package lastword.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;
import lastword.system.harness.Processes;
import lastword.system.harness.Programs;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/**
 * From a commit to the write in the target, at 500 commits a second, against Debezium's source and
 * sink.
 */
class LatencyBenchmark {
  private static final int WARM_UP_SECONDS = 30;
  private static final int SECONDS = 15;
  private static final String INSERT =
      """
      insert into orders select g, g % 50000, 'new', 9.99, true, gen_random_uuid(), 'user@example.com', md5(g::text), '{"channel": "web"}', clock_timestamp()
      from nextval('ids') g;
      """;
  private static final String PERCENTILES =
      """
      select unnest(percentile_cont(array[0.5, 0.99]) within group (order by 1000 * extract(epoch from arrived - updated_at)))
      from orders where updated_at > (select max(updated_at) from orders) - interval '%d s'
      """
          .formatted(SECONDS);

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void againstThePeers() throws Exception {
    try (Bench bench = new Bench(rig, false)) {
      for (int round = 0; round < Bench.ROUNDS; round++) {
        for (Contender contender : List.of(Contender.LASTWORD, Contender.DEBEZIUM)) {
          if (Bench.wants(contender.name())) {
            turn(bench, contender);
          }
        }
      }
    }
  }

  private void turn(Bench bench, Contender contender) throws Exception {
    Database from = bench.orders(1);
    from.execute("create sequence ids start 2");
    Database to = bench.orders(0);
    to.execute("alter table orders add arrived timestamptz default clock_timestamp()");
    Map<String, String> config = contender.source(bench, from);
    config.put("producer.override.linger.ms", "0");
    config.computeIfPresent("poll.interval.ms", (name, forThroughput) -> "1");
    String topic = Contender.topic(config.get("name"));
    Connector source = rig.deploy(bench.worker, config);
    try (Ends ends = new Ends(bench, topic)) {
      rig.await(() -> assertThat(ends.offset()).isPositive());
    }
    Connector sink = rig.deploy(bench.worker, contender.sink(bench, topic, to));
    rig.await(() -> Equality.requireCopy(to, from));

    Path script = Files.writeString(Figures.FOLDER.resolve("servers/insert.sql"), INSERT);
    Processes.run(
        Programs.require("pgbench"),
        "-n",
        "-M",
        "prepared",
        "-c",
        "4",
        "-R",
        "500",
        "-T",
        "" + (WARM_UP_SECONDS + SECONDS),
        "-f",
        script.toString(),
        from.url());
    rig.await(() -> Equality.requireCopy(to, from));
    assertThat(to.count("orders")).as("commits").isGreaterThan(450L * (WARM_UP_SECONDS + SECONDS));
    List<String> millis = to.column(PERCENTILES);
    Figures.record("latency, median", contender.name(), Double.parseDouble(millis.get(0)), "ms");
    Figures.record("latency, p99", contender.name(), Double.parseDouble(millis.get(1)), "ms");
    source.stop();
    sink.stop();
  }
}

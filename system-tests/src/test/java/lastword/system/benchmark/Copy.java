package lastword.system.benchmark;

import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Map;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;

/** One contender's sink and its table. It runs only during its turns. */
final class Copy {
  final Contender contender;
  private final Bench bench;
  private final Database from;
  private final Database to;
  private final Map<String, String> config;
  private Connector connector;

  Copy(Bench bench, Contender contender, String topic, Database from) throws IOException {
    this.bench = bench;
    this.contender = contender;
    this.from = from;
    to = bench.orders(0);
    config = contender.sink(bench, topic, to);
  }

  /**
   * Times the next records and checks that the copy is equal. Counting rows would load the
   * database, so the highest id shows how far the sink is.
   *
   * @param recordsPerId how many records the topic has for each new id
   */
  void time(String work, int recordsPerId) throws Exception {
    String sql = "select coalesce(max(id), 0) from orders";
    long before = Long.parseLong(to.value(sql));
    long records = (Long.parseLong(from.value(sql)) - before) * recordsPerId;
    to.execute(before == 0 ? "checkpoint" : "vacuum analyze orders", "checkpoint");
    Stopwatch watch = new Stopwatch(bench);
    try (Connection connection = to.connect();
        PreparedStatement highest = connection.prepareStatement(sql)) {
      if (connector == null) {
        connector = bench.rig.deploy(bench.worker, config);
      } else {
        bench.worker.client().resume(connector.name());
      }
      watch.time(
          work,
          contender.name(),
          connector,
          records,
          () -> {
            try (ResultSet row = highest.executeQuery()) {
              row.next();
              return (row.getLong(1) - before) * recordsPerId;
            }
          });
    }
    bench.rig.await(() -> Equality.requireCopy(to, from));
    connector.stop();
  }
}

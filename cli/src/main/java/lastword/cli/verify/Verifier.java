package lastword.cli.verify;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import lastword.cli.database.Session;
import lastword.cli.terminal.Terminal;
import lastword.compaction.Key;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.TopicInfo;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jspecify.annotations.Nullable;

/** Compares subjects, one at a time. */
public record Verifier(
    Cluster cluster,
    Catalog catalog,
    Session from,
    @Nullable Session to,
    Duration patience,
    Terminal terminal) {
  private static final int SUSPECTS_AT_ONCE = 50_000;
  private static final int LISTED = 100;

  /** One verdict for each copy. */
  public List<Verdict> verify(Subject subject) {
    String name = subject.entry().topic();
    TopicInfo topic = cluster.describe(List.of(name)).get(name);
    if (topic == null) {
      return List.of(
          Verdict.broken(
              subject,
              "Topic " + name + " is gone. A running source makes it again; see lastword status."));
    }
    if (to == null) {
      return List.of(compare(new Sides(subject, topic, from, null)));
    }
    List<Copy> copies = Copy.find(from, to, subject);
    if (copies.isEmpty()) {
      return List.of(
          Verdict.broken(
              subject,
              "The database at --to has no copy of it. Check that a sink reads " + name + "."));
    }
    return copies.stream().map(copy -> compare(new Sides(subject, topic, from, copy))).toList();
  }

  private Verdict compare(Sides sides) {
    try (FirstPass pass = new FirstPass(sides, terminal)) {
      pass.read(cluster);
      Map<Key, FirstPass.Seen> batch = new HashMap<>();
      Map<Key, Recheck.Open> differing = new TreeMap<>();
      AtomicLong unchecked = new AtomicLong();
      Runnable recheck =
          () -> {
            if (!batch.isEmpty()) {
              differing.putAll(
                  new Recheck(sides, cluster, batch)
                      .run(pass.positions, new Patience(sides, catalog, patience), terminal));
              batch.clear();
            }
          };
      pass.suspects(
          (key, seen) -> {
            // The verdict is settled, and each further batch would wait as long again.
            if (!differing.isEmpty()) {
              unchecked.incrementAndGet();
              return;
            }
            batch.put(key, seen);
            if (batch.size() == SUSPECTS_AT_ONCE) {
              recheck.run();
            }
          });
      recheck.run();
      List<Verdict.Difference> listed = list(sides, differing);
      List<String> notes = sides.notes();
      notes.addAll(advice(sides, listed));
      return new Verdict(
          sides.subject.table().name().toString(),
          sides.topic.name(),
          sides.copy == null ? null : sides.copy.name.toString(),
          differing.isEmpty(),
          pass.tableRows,
          pass.topicRows,
          sides.copy == null ? null : pass.copyRows,
          differing.size(),
          unchecked.get(),
          listed,
          notes);
    }
  }

  private List<Verdict.Difference> list(Sides sides, Map<Key, Recheck.Open> differing) {
    try (KafkaConsumer<byte[], byte[]> reader = cluster.reader(true)) {
      Differences differences = new Differences(sides, reader);
      return differing.entrySet().stream()
          .limit(LISTED)
          .flatMap(key -> differences.of(key.getKey(), key.getValue()).stream())
          .toList();
    }
  }

  private static List<String> advice(Sides sides, List<Verdict.Difference> differences) {
    return differences.isEmpty()
        ? List.of()
        : List.of(
            differences.stream().anyMatch(d -> d.side() == Verdict.Side.TOPIC)
                ? "If lastword status shows the source streaming, repair with: lastword resync "
                    + sides.topic.name()
                : "If lastword status shows the sink caught up, reset its offsets to write every"
                    + " row again. Extra rows go only with TRUNCATE, which also takes your own"
                    + " columns' values; the sink then fills the table again.");
  }
}

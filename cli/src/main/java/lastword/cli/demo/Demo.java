package lastword.cli.demo;

import static lastword.cli.terminal.Words.count;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import lastword.cli.embedded.Parts;
import lastword.cli.mirror.Mirror;
import lastword.cli.terminal.Terminal;
import lastword.postgres.Refusal;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The demo's script, on a mirror of the sample table. */
public final class Demo {
  private static final Duration LOAD_LIMIT = Duration.ofMinutes(3);
  private static final Duration CATCH_UP_LIMIT = Duration.ofSeconds(20);
  private static final int KEYS_SHOWN = 20;
  private static final String UPDATED = "{\"id\":42}";
  private static final String DELETED = "{\"id\":7}";
  private static final List<String> CHANGES =
      List.of(
          "insert into orders (id, customer, total) select n, 'Alan', 5 from generate_series(10001,"
              + " 10500) n",
          "update orders set status = 'paid', total = total + 1 where id % 6 = 0",
          "update orders set id = 20000 where id = 1",
          "delete from orders where id % 100 = 7");

  private final Parts parts;
  private final Mirror mirror;
  private final Runnable step;
  private final Terminal terminal;

  /** {@code step} waits a moment, and throws if anything has failed meanwhile. */
  public Demo(Parts parts, Mirror mirror, Runnable step, Terminal terminal) {
    this.parts = parts;
    this.mirror = mirror;
    this.step = step;
    this.terminal = terminal;
  }

  /** Whether table, topic and copy came out equal. */
  public boolean run() {
    terminal.say("\nDeploying the source and the sink by REST");
    mirror.deploy();
    awaitLoad();
    terminal.say("\nChanging the table");
    for (String sql : CHANGES) {
      int rows = parts.source().login().call(handle -> handle.execute(sql));
      terminal.say("  " + sql + ";  -- " + count(rows, "row"));
    }
    Places places =
        new Places(
            parts.source().login(),
            mirror.cluster(),
            mirror.topics().get(0),
            parts.target().login());
    Comparison result = awaitEqual(places);
    List<String> differences = result.differences();
    if (!differences.isEmpty()) {
      terminal.say(
          "\nNot equal after %d s, in %s:"
              .formatted(CATCH_UP_LIMIT.toSeconds(), count(differences.size(), "key")));
      differences.stream().limit(KEYS_SHOWN).forEach(line -> terminal.say("  " + line));
      return false;
    }
    show(result, places);
    terminal.say(
        "\nEqual: %s in the table, %s in the topic, %s in the copy."
            .formatted(
                count(result.table().size(), "row"),
                count(result.topic().size(), "live key"),
                count(result.copy().size(), "row")));
    return true;
  }

  private void awaitLoad() {
    Instant deadline = Instant.now().plus(LOAD_LIMIT);
    while (!mirror.isLoaded()) {
      if (Instant.now().isAfter(deadline)) {
        throw new Refusal("The first load did not end in " + LOAD_LIMIT.toSeconds() + " s.");
      }
      step.run();
    }
  }

  private Comparison awaitEqual(Places places) {
    Instant deadline = Instant.now().plus(CATCH_UP_LIMIT);
    while (true) {
      step.run();
      Comparison comparison = places.read();
      int different = comparison.differences().size();
      if (different == 0 || Instant.now().isAfter(deadline)) {
        return comparison;
      }
      terminal.progress("Comparing: " + count(different, "key") + " still to arrive");
    }
  }

  private void show(Comparison result, Places places) {
    terminal.say("\nThe updated row " + UPDATED);
    terminal.field("table", result.table().getOrDefault(UPDATED, "no row"));
    terminal.field("topic", result.topic().getOrDefault(UPDATED, "no value"));
    terminal.field("copy", result.copy().getOrDefault(UPDATED, "no row"));
    ConsumerRecord<byte[], byte[]> last = places.lastRecords().get(DELETED);
    if (last == null || last.value() != null) {
      throw new Refusal("The topic has no tombstone for the deleted row " + DELETED + ".");
    }
    terminal.say("\nThe deleted row " + DELETED);
    terminal.field("table", result.table().getOrDefault(DELETED, "no row"));
    terminal.field(
        "topic",
        "a tombstone: value null at partition %d, offset %d"
            .formatted(last.partition(), last.offset()));
    terminal.field("copy", result.copy().getOrDefault(DELETED, "no row"));
  }
}

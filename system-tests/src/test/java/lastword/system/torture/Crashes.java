package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import lastword.local.Server;
import lastword.system.harness.Build;
import lastword.system.harness.Topics;
import lastword.system.harness.Waits;

/** Leads a worker to a crash point with work in hand that must not be lost. */
final class Crashes {
  /** Longer than offset.flush.interval.ms, so that Connect stores all that it was given. */
  private static final int LINGER_MILLIS = 1500;

  private static final String REPLACE =
      """
      create table next (id int primary key, v int);
      insert into next select id, v + 1 from shifting where id % 3 <> 0
        union all select max(id) + generate_series(1, 1000), 0 from shifting;
      drop table shifting;
      alter table next rename to shifting
      """;

  private final Mirror mirror;
  private final Stack stack;
  private final Judge judge;

  Crashes(Mirror mirror) {
    this.mirror = mirror;
    stack = mirror.stack;
    judge = new Judge(mirror);
    mirror.deploy();
    judge.awaitEqual();
  }

  /** The names in the built code, so that a new point cannot go untested. */
  static List<String> points() throws IOException, ClassNotFoundException {
    URL classes = Build.CHECKOUT.resolve("postgres-common/target/classes").toUri().toURL();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes})) {
      return Stream.of(loader.loadClass("lastword.postgres.CrashPoint").getEnumConstants())
          .map(Object::toString)
          .toList();
    }
  }

  /** Checks that a worker halts at the point, and that all comes equal afterwards. */
  void survive(String point) throws IOException {
    Torture.say(point);
    Writer[] writers = {Writer.PULSE, Writer.LEDGER, Writer.ACCOUNTS, Writer.DOCUMENTS};
    try (Load load = new Load(mirror.origin(), point.hashCode(), writers)) {
      Waits.until(() -> assertThat(load.transactions()).isGreaterThan(10));
      provoke(point);
      Waits.until(
          () -> assertThat(stack.workers).as("halt at %s", point).anyMatch(w -> !w.isRunning()));
      assertThat(stack.crashFolder.resolve(point + ".reached")).exists();
    }
    stack.workers.forEach(Server::start);
    judge.awaitEqual();
  }

  private void provoke(String point) throws IOException {
    switch (point) {
      case "SOURCE_BEFORE_CATALOG_WRITE",
          "SOURCE_AFTER_CATALOG_WRITE",
          "SOURCE_BEFORE_SWEEP",
          "SOURCE_DURING_SWEEP",
          "SOURCE_AFTER_SWEEP" -> {
        arm(point, 0);
        mirror.origin().execute(REPLACE);
      }
      case "SOURCE_BEFORE_CHUNK", "SOURCE_AFTER_CHUNK" -> {
        arm(point, 1);
        mirror
            .origin()
            .execute(
                "insert into shifting select max(id) + generate_series(1, 5000), 0 from shifting;"
                    + REPLACE);
      }
      case "SOURCE_SLOT_CREATED" -> {
        arm(point, 0);
        assertThat(mirror.dropSlot()).isTrue();
      }
      case "SOURCE_BEFORE_OWED_ROWS",
          "SOURCE_RECORD_ACKNOWLEDGED",
          "SOURCE_OFFSET_STORED",
          "SINK_BEFORE_COMMIT",
          "SINK_AFTER_COMMIT" ->
          arm(point, 3);
      case "SINK_PARTITIONS_CLAIMED" -> {
        arm(point, 0);
        stack.connect().restart(Mirror.SINK);
      }
      case "SINK_TABLE_CHANGED" -> {
        arm(point, 0);
        mirror.copy().execute("drop table shifting");
      }
      case "SINK_BEFORE_SWEEP", "SINK_DURING_SWEEP", "SINK_AFTER_SWEEP" -> {
        arm(point, 0);
        hideDeletesFromTheSink();
      }
      default -> throw new AssertionError("No test leads to " + point);
    }
  }

  private void hideDeletesFromTheSink() {
    mirror.origin().execute("insert into accounts values (-1, 0, null)");
    Waits.until(() -> assertThat(mirror.copy().count("accounts where id = -1")).isOne());
    mirror.stop(Mirror.SINK);
    mirror.origin().execute("delete from accounts where id = -1");
    Waits.until(
        () ->
            assertThat(mirror.topics.records(Table.ACCOUNTS.topic()))
                .filteredOn(record -> Topics.text(record.key()).equals("{\"id\":-1}"))
                .isEmpty());
    stack.connect().resume(Mirror.SINK);
  }

  private void arm(String point, int passes) throws IOException {
    Path draft =
        Files.writeString(stack.crashFolder.resolve("draft"), passes + " " + LINGER_MILLIS);
    Files.move(draft, stack.crashFolder.resolve(point), StandardCopyOption.ATOMIC_MOVE);
  }
}

package lastword.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import lastword.system.harness.Programs;
import lastword.system.harness.Rig;
import lastword.system.harness.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each route of docs/moving.md and its way back, one after another on the same pipeline. */
class MovingIT {
  private static final Page PAGE = Page.read("docs/moving.md");
  private static final String OLD_SINK = "io.debezium.connector.jdbc.JdbcSinkConnector";

  @RegisterExtension final Rig rig = new Rig();
  private OldPipeline old;
  private Shell shell;

  @Test
  void everyRouteAndWayBackEndsEqual() throws Exception {
    Programs.require("curl");
    Programs.require("jq");
    old = new OldPipeline(rig);
    List<String> before = steps("Before you begin", 2);
    shell =
        new Shell(
            Files.createDirectories(rig.folder("moving")),
            Map.of(
                "CONNECT", old.worker.client().url().toString(),
                "KAFKA", rig.kafka().bootstrapServers(),
                "FROM", old.from.url(),
                "TO", old.to.url()),
            before.get(0));
    shell.run(before.get(1));
    awaitEqualCopy();

    replaceTheSink(steps("Replace the sink", 2));
    replaceDebezium(steps("Replace Debezium", 5));
    replaceBoth(steps("Replace both", 4));
    takeOverATopic(steps("Take over a topic", 4));

    old.debezium.delete();
    Waits.until(() -> old.from.execute(PAGE.section("Finishing").blocks("sql").get(0)));
    assertThat(old.from.column("select slot_name from pg_replication_slots"))
        .containsExactly("flat");
  }

  private void replaceTheSink(List<String> steps) throws IOException {
    underWrites(steps.subList(0, 1));
    awaitEqualCopy();
    assertThat(old.to.count("lastword_offsets")).isPositive();

    underWrites(steps.subList(1, 2));
    awaitEqualCopy();
    assertThat(shell.run("rest GET jdbc-sink/config")).contains(OLD_SINK);
    old.to.execute(PAGE.section("Replace the sink").blocks("sql").get(0));
  }

  private void replaceDebezium(List<String> steps) throws IOException {
    underWrites(steps.subList(0, 3));
    // So that only the new source can be what fills the copy.
    old.debezium.pause();
    awaitEqualCopy();
    old.debezium.resume();

    underWrites(steps.subList(3, 5));
    rig.topics().admin().deleteTopics(List.of("structs.orders"));
    awaitEqualCopy();
  }

  private void replaceBoth(List<String> steps) throws IOException {
    // As if the old pipeline had not yet applied a delete.
    old.to.execute("insert into orders (id) values (-1)");
    underWrites(steps.subList(0, 2));
    awaitEqualCopy();

    underWrites(steps.subList(2, 4));
    awaitEqualCopy();
  }

  private void takeOverATopic(List<String> steps) throws IOException {
    awaitEqualTopic();
    shell.run(steps.get(0));
    old.flat.stop();
    old.write();
    underWrites(steps.subList(1, 2));
    awaitEqualTopic();

    underWrites(steps.subList(2, 4));
    awaitEqualTopic();
  }

  /** The page says to repeat the commands that wait for something. */
  private void underWrites(List<String> steps) throws IOException {
    AtomicBoolean done = new AtomicBoolean();
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              while (!done.get()) {
                old.write();
                old.from.execute("select pg_sleep(0.2)");
              }
            });
    try {
      for (String step : steps) {
        if (step.startsWith("lastword ")) {
          rig.await(() -> shell.run(step));
        } else {
          shell.run(step);
        }
      }
    } finally {
      done.set(true);
      writer.join();
    }
  }

  private void awaitEqualCopy() {
    old.write();
    rig.await(
        () -> assertThat(old.to.json("orders", "id")).isEqualTo(old.from.json("orders", "id")));
  }

  private void awaitEqualTopic() {
    old.write();
    rig.await(
        () ->
            assertThat(rig.topics().lastValues("flat.public.users"))
                .isEqualTo(old.from.json("users", "id")));
  }

  private static List<String> steps(String section, int count) {
    List<String> blocks = PAGE.section(section).blocks("sh");
    assertThat(blocks).as(section).hasSize(count);
    return blocks;
  }
}

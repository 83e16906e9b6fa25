package lastword.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import lastword.local.Folders;
import lastword.system.harness.Build;
import lastword.system.harness.Cluster;
import lastword.system.harness.Command;
import lastword.system.harness.Processes;
import lastword.system.harness.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo, from the unpacked archive as a user has it. */
class DemoIT {
  @Test
  void showsARowAndATombstoneAndEndsEqual(@TempDir Path far) throws Exception {
    Path folder = far.resolve("my tools");
    Processes.run(
        Programs.require("unzip"), "-q", Build.archive("cli").toString(), "-d", folder.toString());
    String program = folder.resolve("lastword-" + Build.VERSION + "/bin/lastword").toString();
    Path noMaven = Files.createDirectory(far.resolve("bin"));
    Files.createSymbolicLink(noMaven.resolve("mvn"), Path.of(Programs.require("false")));

    try (Command demo =
        Command.start(
            List.of(program), Map.of("PATH", noMaven + ":" + System.getenv("PATH")), "demo")) {
      demo.await("Connect +http");
      assertThat(demo.children().stream().map(child -> child.info().commandLine().orElse("")))
          .anyMatch(line -> line.contains(folder.toString()))
          .noneMatch(line -> line.contains(Build.CHECKOUT + "/"));
      assertThat(demo.awaitExit(0))
          .contains("The updated row", "\"status\":\"paid\"", "a tombstone: value null")
          .containsPattern(
              "Equal: ([\\d,]+) rows in the table, \\1 live keys in the topic, \\1 rows in the"
                  + " copy");
    }
    Files.delete(noMaven.resolve("mvn"));
  }

  @Test
  void aDifferenceExitsWithThree() throws Exception {
    try (Command demo = Command.start("demo")) {
      Matcher to =
          demo.await("To +PGPASSFILE=(\\S+)/pgpass psql postgres://(\\w+)@([\\d.]+):(\\d+)/(\\w+)");
      Path kept = Path.of(to.group(1));
      String password = Files.readString(kept.resolve("pgpass")).strip().replaceFirst(".*:", "");
      new Cluster(to.group(3), Integer.parseInt(to.group(4)), to.group(2), password)
          .database(to.group(5))
          .execute(
              """
              create table orders (id bigint primary key, customer text, status text, total numeric(12,2), attrs jsonb, updated_at timestamptz);
              insert into orders values (-1)
              """);
      assertThat(demo.awaitExit(3))
          .contains("{\"id\":-1} is in the copy but not in the table", "kept in " + kept);
      Folders.delete(kept);
    }
  }
}

package lastword.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lastword.system.harness.Build;
import lastword.system.harness.Command;
import lastword.system.harness.Programs;
import lastword.system.harness.Rig;
import lastword.system.harness.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The README's tour, typed in a checkout of its own. DemoIT and UpIT run its first lines. */
class ReadmeIT {
  private static final Page TOUR = Page.read("README.md").section("Try each use");

  @RegisterExtension final Rig rig = new Rig();

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void everyCommandDoesWhatItSays() throws Exception {
    Programs.require("curl");
    Programs.require("mvn");
    Path checkout = Scratch.checkout(rig.folder("readme"));
    Path repository = Scratch.repository(rig.folder("repository"));
    List<String> blocks = TOUR.blocks("sh");
    Shell shell =
        new Shell(
            checkout,
            Map.of("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Dmaven.repo.local=" + repository),
            blocks.get(0));

    try (Command up = Command.start("up", "--data", checkout.resolve("lastword-data").toString())) {
      up.await("Shell +\\. .*/lastword-data/env");
      String last = "";
      for (String block : blocks.subList(1, blocks.size())) {
        if (block.startsWith("./lastword verify")) {
          Waits.until(() -> shell.run(block));
        } else {
          last = shell.run(block);
        }
      }
      assertThat(last).as("the deleted key and the old value").doesNotContain("Active");
    }

    assertInstalled(repository, "compaction-core", "lastword/compaction/CompactedCache");
    assertInstalled(repository, "partitioner-lib", "lastword/partitioner/StickyPartitioner");
  }

  @Test
  void everyJavaSnippetIsPartOfAnExampleThatRuns() throws IOException {
    List<String> examples = new ArrayList<>();
    try (Stream<Path> files = Files.list(Build.CHECKOUT.resolve("examples/src/main/java"))) {
      for (Path file : files.toList()) {
        examples.add(Files.readString(file));
        assertThat(TOUR.text())
            .contains("target/*' " + file.getFileName().toString().replace(".java", " "));
      }
    }
    assertThat(Page.read("README.md").blocks("java"))
        .isNotEmpty()
        .allSatisfy(
            snippet -> assertThat(String.join("", examples)).containsIgnoringWhitespaces(snippet));
  }

  private static void assertInstalled(Path repository, String library, String type)
      throws IOException {
    String jar = "lastword/%1$s/%2$s/%1$s-%2$s-".formatted(library, Build.VERSION);
    assertThat(entries(repository.resolve(jar + "sources.jar"))).contains(type + ".java");
    assertThat(entries(repository.resolve(jar + "javadoc.jar")))
        .contains(type + ".html")
        .noneMatch(entry -> entry.contains("/catalog/"));
  }

  private static List<String> entries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return Collections.list(zip.entries()).stream().map(ZipEntry::getName).toList();
    }
  }
}

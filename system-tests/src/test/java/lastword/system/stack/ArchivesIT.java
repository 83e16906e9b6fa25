package lastword.system.stack;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import lastword.local.connect.Json;
import lastword.system.harness.Build;
import lastword.system.harness.Plugin;
import org.apache.kafka.connect.connector.Task;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The plugins' archives. Every worker in the tests runs them, and DemoIT the command's. */
@ParameterizedClass
@ValueSource(strings = {"cdc-source-connector", "kv-sink-connector"})
class ArchivesIT {
  private final String module;

  ArchivesIT(String module) {
    this.module = module;
  }

  @Test
  void isOneFolderWithNoJarThatTheWorkerHas() throws IOException {
    String top = "lastword-" + module + "-" + Build.VERSION + "/";
    try (ZipFile archive = new ZipFile(Build.archive(module).toFile())) {
      assertThat(archive.stream().map(ZipEntry::getName))
          .allMatch(name -> name.startsWith(top))
          .contains(top + "lib/" + module + "-" + Build.VERSION + ".jar", top + "doc/LICENSE")
          .anyMatch(name -> name.matches(".*/etc/\\w+\\.json"))
          .noneMatch(name -> name.matches(".*/lib/(kafka|connect|slf4j)-.*"));
    }
  }

  @Test
  void givesTheBuildsVersion() throws Exception {
    try (Plugin plugin = Plugin.of(module)) {
      Task task = plugin.connector().taskClass().getConstructor().newInstance();
      Json manifest = Json.parse(Files.readString(plugin.folder().resolve("manifest.json")));
      assertThat(Build.VERSION)
          .isEqualTo(plugin.connector().version())
          .isEqualTo(task.version())
          .isEqualTo(manifest.get("version").text());
    }
  }
}

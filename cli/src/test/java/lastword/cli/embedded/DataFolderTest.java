package lastword.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import lastword.local.Ports;
import lastword.postgres.Digest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {
  @TempDir Path path;

  @Test
  void portsAndOwnerSurviveAReopening() throws IOException {
    int port;
    try (DataFolder folder = DataFolder.open(path)) {
      folder.bind("from", "1/shop", "postgres://db/shop");
      port = folder.port("kafka");
      folder.save();
    }
    try (DataFolder folder = DataFolder.open(path)) {
      assertThat(folder.port("kafka")).isEqualTo(port);
      folder.bind("from", "1/shop", "postgres://alias/shop");
      assertThatThrownBy(() -> folder.bind("from", "2/shop", "postgres://other/shop"))
          .hasMessageContaining("was made for another --from: postgres://alias/shop.");
    }
  }

  @Test
  void formatOneIsReadAsAnEditorMaySaveIt() throws IOException {
    int port = Ports.free();
    Files.writeString(
        path.resolve("lastword.properties"),
        "\uFEFFformat=1\r\n\r\n# moved\r\nid=abc\r\nport.kafka = "
            + port
            + " \r\nport.connect=80a");
    try (DataFolder folder = DataFolder.open(path)) {
      assertThat(folder.id()).isEqualTo("abc");
      assertThat(folder.port("kafka")).isEqualTo(port);
      assertThatThrownBy(() -> folder.port("connect"))
          .hasMessageContainingAll("80a", "port.connect");
    }
  }

  @Test
  void theFirstReleasesFolderOpensAndANewerOneIsRefused() throws IOException {
    int port = Ports.free();
    String sample;
    try (InputStream in = getClass().getResourceAsStream("lastword-v1.properties")) {
      sample = new String(in.readAllBytes(), UTF_8).replace("PORT", Integer.toString(port));
    }
    Files.writeString(path.resolve("lastword.properties"), sample);
    try (DataFolder folder = DataFolder.open(path)) {
      assertThat(folder.id()).isEqualTo("5f0c2f0e-6d3b-4c53-9a41-0b7e5d1c8a26");
      assertThat(folder.port("kafka")).isEqualTo(port);
      assertThatThrownBy(() -> folder.bind("from", "2/shop", "other"))
          .hasMessageContaining("another --from: postgres://me@db:5432/shop.");
      assertThatThrownBy(() -> folder.bind("bootstrap-server", "cluster", "other"))
          .hasMessageContaining("another --bootstrap-server");
      folder.bind("from", "7451234567890123456/shop", "postgres://me@db:5432/shop");
    }
    Files.writeString(path.resolve("lastword.properties"), sample.replace("format=1", "format=2"));
    assertThatThrownBy(() -> DataFolder.open(path))
        .hasMessageContainingAll(path.toString(), "version 2", "Upgrade");
  }

  @Test
  void namesThatStoredOffsetsHangOnNeverChange() {
    assertThat(Digest.of("7/shop", "cluster")).isEqualTo("48ecff06288b");
  }

  @Test
  void aSecretsReferenceDependsOnItsOwnerAndNotOnItsValue() {
    Secrets secrets = new Secrets();
    Map<String, String> reference = secrets.hide("shop", Map.of("password", "old"));
    assertThat(secrets.hide("shop", Map.of("password", "new"))).isEqualTo(reference);
    assertThat(secrets.hide("copy", Map.of("password", "other"))).isNotEqualTo(reference);
    assertThat(secrets.environment().values()).containsExactlyInAnyOrder("new", "other");
  }
}

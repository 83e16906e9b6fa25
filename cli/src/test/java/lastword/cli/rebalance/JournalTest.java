package lastword.cli.rebalance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
  @Test
  void theFirstReleasesJournalIsReadAndANewerOneRefused(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("throttles-c.json");
    try (InputStream sample = getClass().getResourceAsStream("throttles-v1.json");
        Journal journal = new Journal(folder, "c")) {
      Files.copy(sample, file);
      assertThat(journal.read())
          .containsExactly(
              new Throttles.Entry(true, "1", "leader.replication.throttled.rate", "1024"));

      Files.writeString(file, "{\"version\":2}");
      assertThatThrownBy(journal::read)
          .hasMessageContainingAll(file.toString(), "version 2", "Upgrade");
    }
  }
}

package lastword.cli.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicsFileTest {
  private static final Path EXAMPLE = Path.of("../examples/topics.yaml");
  @TempDir Path folder;

  private List<Wanted> read(String text) throws IOException {
    return TopicsFile.read(Files.writeString(folder.resolve("t.yaml"), text), Set.of());
  }

  @Test
  void theExampleReadsTheSameHoweverItIsSaved() throws IOException {
    List<Wanted> clean = TopicsFile.read(EXAMPLE, Set.of());
    assertThat(clean.get(0))
        .isEqualTo(
            new Wanted(
                "events.hunt.lifecycle",
                32,
                3,
                "murmur2",
                Map.of(
                    "cleanup.policy",
                    "compact,delete",
                    "retention.ms",
                    "86400000",
                    "min.cleanable.dirty.ratio",
                    "0.1",
                    "segment.bytes",
                    "536870912")));
    String saved =
        Files.readString(EXAMPLE)
            .replaceAll(": ([\\d.]+)\n", ": \"$1\"\n")
            .replace("compact,delete", "[delete, compact]")
            .replace("\n", "\r\n\t\r\n");
    assertThat(read((char) 0xfeff + saved)).isEqualTo(clean);
  }

  @Test
  void eachMistakeGetsItsLineAndFix() {
    Map.of(
            "config: {compaction.min.cleanable.ratio: 0.1}",
                "Did you mean min.cleanable.dirty.ratio?",
            "config: {retension.ms: 1}", "Did you mean retention.ms?",
            "config: {retention.ms: 1M}", "no duration",
            "config: {retention.ms: }", "one value",
            "replication_factor: 1", "Did you mean replicationFactor?",
            "partitions: 010", "no count",
            "name: b", "twice",
            "partitioner: pin, config: {cleanup.policy: compact}", "several partitions",
            "config: {cleanup.policy: compact, remote.storage.enable: True}", "Tiered storage")
        .forEach(
            (mistake, words) ->
                assertThatThrownBy(() -> read("topics:\n- {name: a, " + mistake + "}"))
                    .hasMessageContainingAll("line 2", words));
  }

  @Test
  void whatTheFileLeavesOutStillCounts() {
    Existing compacted = new Existing("a", 2, 1, Map.of("cleanup.policy", "compact"), Set.of());
    assertThat(
            Planner.plan(new Wanted("a", 4, 2, "round-robin", Map.of()), compacted, Map.of())
                .refusals())
        .hasSize(3);
    assertThat(
            Planner.plan(new Wanted("a", 2, 1, "pin", Map.of()), null, compacted.config())
                .refusals())
        .hasSize(1);
    assertThat(
            Planner.producerSettings(
                List.of(
                    new Wanted("a", 1, 1, "pin", Map.of()), new Wanted("b", 1, 1, null, Map.of()))))
        .containsEntry("topic.partitioners", "a:sticky,b:murmur2");
  }
}

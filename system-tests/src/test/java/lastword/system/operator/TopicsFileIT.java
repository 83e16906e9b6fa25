package lastword.system.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import lastword.system.harness.Build;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class TopicsFileIT {
  @RegisterExtension final Rig rig = new Rig();
  private final Operator operator = Operator.of(rig);
  @TempDir Path folder;

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve("topics.yaml"), text).toString();
  }

  @Test
  void applyMakesThePlanTrueAndARefusalChangesNothing() throws IOException {
    String name = rig.name("events");
    String example =
        Files.readString(Build.CHECKOUT.resolve("examples/topics.yaml"))
            .replace("events", name)
            .replaceAll("partitions: \\d+", "partitions: 2");
    assertThat(operator.run(1, "topics", "apply", file(example)))
        .contains("Kafka says", "Nothing is changed");
    String text = example.replace("Factor: 3", "Factor: 1");
    assertThat(operator.run(0, "topics", "apply", file(text)))
        .contains("Changed 3 topics", "topic.partitioners=" + name + ".hunt.lifecycle:murmur2,");
    assertThat(operator.run(0, "topics", "apply", file(text))).contains("No changes");

    String longer = text.replace("24h", "2d");
    assertThat(
            operator.run(
                1, "topics", "apply", file(longer.replace("partitions: 2", "partitions: 3"))))
        .contains("strand their old values");
    String grown = longer.replaceAll("2(\\s+partitioner: sha256)", "5$1");
    assertThat(operator.run(3, "topics", "plan", file(grown)))
        .contains("retention.ms: 86400000 → 172800000", "partitions: 2 → 5");
    assertThat(operator.run(0, "topics", "apply", file(grown), "--json"))
        .contains("\"applied\":true");

    String exported = operator.run(0, "topics", "export");
    assertThat(exported).contains("name: " + name + ".hunt.audit\n    partitions: 5", "172800000");
    operator.run(0, "topics", "plan", file(exported));
  }
}

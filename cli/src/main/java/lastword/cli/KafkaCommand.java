package lastword.cli;

import java.util.List;
import java.util.function.Supplier;
import lastword.cli.terminal.Json;
import lastword.cli.terminal.Terminal;
import lastword.compaction.topic.Cluster;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that works on a Kafka cluster and prints a report. */
abstract class KafkaCommand extends Subcommand {

  @Mixin final KafkaOptions kafka = new KafkaOptions();

  @Option(names = "--json", description = "Print JSON, for scripts.")
  boolean json;

  KafkaCommand(Terminal terminal) {
    super(terminal);
  }

  final Cluster connect() {
    return connect(kafka);
  }

  final void print(Object report, Supplier<List<String>> lines) {
    (json ? List.of(Json.of(report)) : lines.get()).forEach(terminal::say);
  }
}

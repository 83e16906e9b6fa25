package lastword.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import lastword.cli.topics.Changes;
import lastword.cli.topics.Existing;
import lastword.cli.topics.Planner;
import lastword.cli.topics.Step;
import lastword.cli.topics.TopicsFile;
import lastword.cli.topics.Wanted;
import lastword.compaction.topic.Cluster;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "topics",
    header = "Keep topics as a YAML file says.",
    footer = {
      "  lastword topics export -b localhost:9092 > topics.yaml",
      "  lastword topics plan -b localhost:9092 topics.yaml",
      "  lastword topics apply -b localhost:9092 topics.yaml"
    })
final class TopicsCommand {
  private record Report(
      boolean drift, boolean applied, List<Step> topics, Map<String, String> producer) {}

  private TopicsCommand() {}

  static CommandLine create(Terminal terminal) {
    return new CommandLine(new TopicsCommand())
        .addSubcommand(new Plan(terminal))
        .addSubcommand(new Apply(terminal))
        .addSubcommand(new Export(terminal));
  }

  @Command(
      name = "plan",
      header = "Show what apply would change, and exit with 3 if there is anything.",
      footer = "  lastword topics plan -b localhost:9092 topics.yaml")
  static class Plan extends KafkaCommand {
    @Parameters(paramLabel = "FILE", description = "The topics, as YAML.")
    private Path file = Path.of("");

    @CommandLine.Mixin private final CatalogOption catalog = new CatalogOption();

    Plan(Terminal terminal) {
      super(terminal);
    }

    boolean applies() {
      return false;
    }

    @Override
    public Integer call() {
      try (Cluster cluster = connect()) {
        Changes changes = new Changes(cluster);
        List<Wanted> topics = TopicsFile.read(file, changes.settingNames());
        List<Step> steps = changes.plan(topics, catalog.topic);
        boolean refused = steps.stream().anyMatch(step -> !step.refusals().isEmpty());
        boolean drift =
            refused || steps.stream().anyMatch(step -> step.action() != Step.Action.NONE);
        boolean apply = applies() && drift && !refused;
        if (apply) {
          changes.apply(topics, steps);
        }
        Report report = new Report(drift, apply, steps, Planner.producerSettings(topics));
        print(report, () -> lines(report, refused));
        if (applies()) {
          return refused ? Lastword.ERROR : Lastword.OK;
        }
        return drift ? Lastword.FOUND : Lastword.OK;
      }
    }

    private static List<String> lines(Report report, boolean refused) {
      List<String> lines = new ArrayList<>();
      report.topics().forEach(step -> lines.addAll(step.lines()));
      String topics =
          Words.count(
              report.topics().stream().filter(step -> step.action() != Step.Action.NONE).count(),
              "topic");
      lines.add(
          refused
              ? "Nothing is changed while a step is refused."
              : report.applied()
                  ? "Changed " + topics + "."
                  : report.drift() ? topics + " to change." : "No changes.");
      if (!report.producer().isEmpty()) {
        lines.addAll(List.of("", "For producers:"));
        report.producer().forEach((name, value) -> lines.add(name + "=" + value));
      }
      return lines;
    }
  }

  @Command(
      name = "apply",
      header = "Create and change topics. It never deletes one.",
      footer = "  lastword topics apply -b localhost:9092 topics.yaml")
  static final class Apply extends Plan {
    Apply(Terminal terminal) {
      super(terminal);
    }

    @Override
    boolean applies() {
      return true;
    }
  }

  @Command(
      name = "export",
      header = "Print the cluster's topics as a file for plan and apply.",
      footer = "  lastword topics export -b localhost:9092 > topics.yaml")
  static final class Export extends KafkaCommand {
    Export(Terminal terminal) {
      super(terminal);
    }

    @Override
    public Integer call() {
      try (Cluster cluster = connect()) {
        Set<String> names = Cluster.await(cluster.admin().listTopics().names());
        Map<String, Object> file =
            Map.of(
                "topics",
                Existing.read(cluster, names).values().stream().map(Existing::export).toList());
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setIndicatorIndent(2);
        style.setIndentWithIndicator(true);
        print(file, () -> new Yaml(style).dump(file).lines().toList());
        return Lastword.OK;
      }
    }
  }
}

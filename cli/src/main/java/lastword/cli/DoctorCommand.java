package lastword.cli;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lastword.cli.doctor.Cleaner;
import lastword.cli.doctor.Doctor;
import lastword.cli.doctor.Finding;
import lastword.cli.kafka.Scans;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import lastword.cli.units.Converters;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.topic.Cluster;
import org.apache.kafka.common.errors.ApiException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "doctor",
    header = "Check that compaction is safe and keeps up, and give the fix for each finding.",
    description = "It reads the topics through, and changes nothing.%n",
    footer = {
      "  lastword doctor -b localhost:9092",
      "  lastword doctor -b localhost:9092 user-profiles --jmx localhost:9999"
    })
final class DoctorCommand extends KafkaCommand {
  private record Report(long problems, long unknown, List<Finding> findings) {}

  @Parameters(
      paramLabel = "TOPIC",
      description = "Default: every compacted or mirrored topic, and __consumer_offsets.")
  private List<String> topics = new ArrayList<>();

  @Option(
      names = "--jmx",
      split = ",",
      paramLabel = "HOST:PORT",
      description = "A broker's JMX port, for its log cleaner.")
  private List<String> brokers = new ArrayList<>();

  @Option(
      names = "--max-partition-size",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "A larger partition is a problem (25GiB).")
  private long maxPartitionBytes = 25L << 30;

  @Mixin private final CatalogOption catalogTopic = new CatalogOption();

  DoctorCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (!brokers.stream()
        .allMatch(address -> address.matches("([\\w.-]+|\\[[0-9a-fA-F:]+]):\\d{1,5}"))) {
      throw usage("Write --jmx as HOST:PORT.");
    }
    List<Finding> findings = new ArrayList<>();
    try (Cluster cluster = connect()) {
      findings.addAll(
          new Doctor(new Scans(cluster, terminal), mirrored(cluster), maxPartitionBytes)
              .examine(topics));
    }
    brokers.forEach(address -> findings.addAll(Cleaner.examine(address)));
    if (brokers.isEmpty()) {
      findings.add(Cleaner.unseen());
    }
    Report report =
        new Report(
            count(findings, Finding.Status.PROBLEM),
            count(findings, Finding.Status.UNKNOWN),
            findings);
    String summary =
        Words.count(report.problems(), "problem") + ", " + report.unknown() + " unknown.";
    print(
        report, () -> Stream.concat(Finding.lines(findings).stream(), Stream.of(summary)).toList());
    return report.problems() == 0 ? Lastword.OK : Lastword.FOUND;
  }

  private Set<String> mirrored(Cluster cluster) {
    try (Catalog catalog = catalogTopic.read(cluster)) {
      return catalog.entries().stream().map(CatalogEntry::topic).collect(toSet());
    } catch (ApiException e) {
      terminal.warn("It is unknown which topics a source owns: " + e.getMessage());
      return Set.of();
    }
  }

  private static long count(List<Finding> findings, Finding.Status status) {
    return findings.stream().filter(finding -> finding.status() == status).count();
  }
}

package lastword.cli;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import lastword.cli.database.Login;
import lastword.cli.database.Session;
import lastword.cli.terminal.Terminal;
import lastword.cli.units.Converters;
import lastword.cli.verify.Subject;
import lastword.cli.verify.Verdict;
import lastword.cli.verify.Verifier;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.topic.Cluster;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "verify",
    header =
        "Prove that tables, their topics and their copies are equal, or list the keys that differ.",
    description = "It only reads, and tables may be written meanwhile.%n",
    footer = {
      "  lastword verify -b localhost:9092 --from postgres://me@db/shop --tables 'public.*'",
      "  lastword verify -b localhost:9092 --from postgres://db/shop --tables orders --to"
          + " postgres://dw/shop"
    })
final class VerifyCommand extends KafkaCommand {
  private record Report(boolean equal, List<Verdict> tables, List<String> skipped) {}

  @Option(
      names = "--from",
      required = true,
      paramLabel = "URL",
      description = "The source's database.")
  private String from = "";

  @Option(
      names = "--tables",
      required = true,
      paramLabel = "LIST",
      description = "Such as public.orders,sales.*")
  private String tables = "";

  @Option(names = "--to", paramLabel = "URL", description = "The database with the copies.")
  private @Nullable String to;

  @Option(
      names = "--wait",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "How long a difference must last, with nothing catching up (10s).")
  private Duration wait = Duration.ofSeconds(10);

  @Mixin private final CatalogOption catalogTopic = new CatalogOption();

  VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    List<Verdict> verdicts = new ArrayList<>();
    List<String> skipped = new ArrayList<>();
    try (Cluster cluster = connect();
        Catalog catalog = catalogTopic.read(cluster);
        Session source = Session.forRows(Login.of(from));
        Session target = to == null ? null : Session.forRows(Login.of(to))) {
      Verifier verifier = new Verifier(cluster, catalog, source, target, wait, terminal);
      for (Subject subject : Subject.find(source, tables, cluster, catalog, terminal, skipped)) {
        for (Verdict verdict : verifier.verify(subject)) {
          verdicts.add(verdict);
          if (!json) {
            verdict.lines().forEach(terminal::say);
          }
        }
      }
    }
    boolean equal = verdicts.stream().allMatch(Verdict::equal);
    print(new Report(equal, verdicts, skipped), List::of);
    return equal ? Lastword.OK : Lastword.FOUND;
  }
}

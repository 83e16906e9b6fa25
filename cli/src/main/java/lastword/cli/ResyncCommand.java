package lastword.cli;

import java.util.ArrayList;
import java.util.List;
import lastword.cli.terminal.Terminal;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.catalog.ResyncRequest;
import lastword.compaction.topic.Cluster;
import lastword.postgres.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "resync",
    header = "Ask a source to read tables again, and to delete the keys that they no longer have.",
    description = "The request waits in the catalog topic until the source is running.%n",
    footer = {
      "  lastword resync -b localhost:9092 shop.public.orders",
      "  lastword resync -b localhost:9092 --cancel shop.public.orders"
    })
final class ResyncCommand extends Subcommand {

  @Parameters(arity = "1..*", paramLabel = "TOPIC", description = "Topics that a source writes.")
  private List<String> topics = new ArrayList<>();

  @Option(names = "--cancel", description = "Withdraw a request that the source has not begun.")
  private boolean cancel;

  @Option(
      names = "--accept-database",
      description =
          "Let a source that has stopped at another cluster, or a restored one, go on. All its"
              + " topics lose the rows that this database lacks.")
  private boolean acceptDatabase;

  @Mixin private final CatalogOption catalogTopic = new CatalogOption();

  @Mixin private KafkaOptions kafka = new KafkaOptions();

  ResyncCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() {
    if (cancel && acceptDatabase) {
      throw usage("Give --cancel or --accept-database, not both.");
    }
    try (Cluster cluster = connect(kafka);
        Catalog catalog = catalogTopic.read(cluster)) {
      // All are looked up first, so that a misspelt name leaves no request behind.
      List<CatalogEntry> entries = topics.stream().distinct().map(t -> entry(catalog, t)).toList();
      entries.forEach(entry -> terminal.say(cancel ? cancel(catalog, entry) : ask(catalog, entry)));
    }
    return Lastword.OK;
  }

  private CatalogEntry entry(Catalog catalog, String topic) {
    return catalog.entry(topic).orElseThrow(() -> new Refusal(unknown(catalog, topic)));
  }

  private String unknown(Catalog catalog, String topic) {
    String advice =
        catalog.entries().stream()
            .filter(
                entry ->
                    topic.equalsIgnoreCase(entry.owner().table())
                        || topic.equalsIgnoreCase(
                            entry.owner().schema() + "." + entry.owner().table()))
            .map(entry -> "That table's topic is " + entry.topic() + ".")
            .findFirst()
            .orElse("Check its name, and --catalog-topic.");
    return "The catalog %s knows no source for topic %s. %s"
        .formatted(catalogTopic.topic, topic, advice);
  }

  private String ask(Catalog catalog, CatalogEntry entry) {
    catalog.request(entry.topic(), new ResyncRequest(entry.generation(), acceptDatabase));
    return "Asked connector %s for a resync of %s.%s"
        .formatted(
            entry.owner().connector(),
            entry.topic(),
            acceptDatabase ? " Restart its task to go on." : "");
  }

  private static String cancel(Catalog catalog, CatalogEntry entry) {
    if (catalog.openRequest(entry).isEmpty()) {
      return entry.topic() + " has no open request. A resync that has begun runs to its end.";
    }
    catalog.request(entry.topic(), null);
    return "Withdrew the request for " + entry.topic() + ".";
  }
}

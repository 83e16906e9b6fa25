package lastword.cli.embedded;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import lastword.cli.database.Login;
import lastword.cli.database.Source;
import lastword.cli.database.Target;
import lastword.cli.terminal.Terminal;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.LocalWorker;
import lastword.local.Server;
import lastword.local.Servers;
import lastword.local.connect.ConnectClient;
import lastword.postgres.Digest;
import lastword.postgres.Refusal;
import org.jspecify.annotations.Nullable;

/** The parts that the user named, completed with embedded servers. */
public final class Stack implements AutoCloseable {
  private static final String EMBEDDED = "embedded";

  private final Given given;
  private final Terminal terminal;
  private final Servers servers = new Servers();
  private final @Nullable EmbeddedPostgres postgres;
  private final Login from;
  private final Login to;
  private final String bootstrapServers;
  private final ConnectClient worker;
  private final Map<String, String> sourceAccess;
  private final Map<String, String> sinkAccess;

  /** Settles every address, so that all servers can start at once. Starts nothing. */
  public Stack(Given given, DataFolder folder, Jvm jvm, Terminal terminal) throws IOException {
    this.given = given;
    this.terminal = terminal;
    Source source = given.source();
    Target target = given.target();
    KafkaAccess kafka = given.kafka();
    String none = "none (an embedded one)";
    folder.bind(
        "from",
        source == null ? EMBEDDED : source.id(),
        source == null ? none : source.login().toString());
    folder.bind(
        "bootstrap-server",
        kafka == null ? EMBEDDED : kafka.id(),
        kafka == null ? none : kafka.servers());
    folder.save();

    postgres =
        source == null || target == null
            ? new EmbeddedPostgres(folder, folder.port("postgres"))
            : null;
    if (postgres != null) {
      servers.add(postgres.server());
    }
    from =
        source == null ? requireNonNull(postgres).login(EmbeddedPostgres.SAMPLE) : source.login();
    to = target == null ? requireNonNull(postgres).login(EmbeddedPostgres.COPY) : target.login();
    bootstrapServers = kafka == null ? addBroker(folder, jvm) : kafka.servers();

    Map<String, String> security = kafka == null ? Map.of() : kafka.security();
    if (given.worker() != null) {
      worker = given.worker();
      sourceAccess = EmbeddedWorker.access(from.connectorSettings(), security);
      sinkAccess = EmbeddedWorker.access(to.connectorSettings(), security);
    } else {
      EmbeddedWorker setup = new EmbeddedWorker(security);
      sourceAccess = setup.access(from);
      sinkAccess = setup.access(to);
      // The group holds the source's offsets, so it goes with the database and not with the folder.
      String group = "lastword-" + Digest.of(source == null ? folder.id() : source.id());
      Map<String, String> basics =
          LocalWorker.settings(bootstrapServers, group, kafka == null ? 1 : kafka.replicas());
      worker = servers.add(setup.server(folder, folder.port("connect"), basics, jvm)).client();
    }
    folder.save();
  }

  /** Starts the embedded servers, and prints each address as it begins to answer. */
  public Parts start() {
    if (!servers.all().isEmpty()) {
      terminal.say(
          "Starting " + servers.all().stream().map(Server::name).collect(Collectors.joining(", ")));
    }
    if (given.source() != null) {
      terminal.field("From", from.toString());
    }
    if (given.target() != null) {
      terminal.field("To", to.toString());
    }
    if (given.kafka() != null) {
      terminal.field("Kafka", bootstrapServers);
    }
    if (given.worker() != null) {
      terminal.field("Connect", worker.url().toString());
    }
    servers.start(this::onReady);
    Source source = given.source() == null ? Source.check(from, "public.*") : given.source();
    return new Parts(
        source,
        given.target() == null ? Target.check(to, source) : given.target(),
        given.kafka() == null ? KafkaAccess.check(bootstrapServers, null) : given.kafka(),
        worker,
        given.worker() == null,
        sourceAccess,
        sinkAccess);
  }

  /** Throws a {@link Refusal} if an embedded server has died. */
  public void check() {
    for (Server server : servers.all()) {
      if (!server.isRunning()) {
        throw new Refusal(
            "The embedded %s has stopped. Its log is %s".formatted(server.name(), server.log()));
      }
    }
  }

  @Override
  public void close() {
    servers.close();
  }

  private String addBroker(DataFolder folder, Jvm jvm) {
    LocalKafka broker =
        new LocalKafka(
            Home.installation(),
            folder.path().resolve("kafka"),
            folder.port("kafka"),
            folder.port("controller"),
            Map.of(),
            jvm);
    return servers.add(broker).bootstrapServers();
  }

  private void onReady(Server server) {
    if (server instanceof LocalKafka) {
      terminal.field("Kafka", bootstrapServers);
    } else if (server instanceof LocalWorker) {
      terminal.field("Connect", worker.url().toString());
    } else if (postgres != null) {
      if (given.source() == null) {
        postgres.createSample();
        terminal.field("From", postgres.psql(from));
      }
      if (given.target() == null) {
        postgres.createCopy();
        terminal.field("To", postgres.psql(to));
      }
    }
  }
}

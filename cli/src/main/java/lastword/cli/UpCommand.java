package lastword.cli;

import java.io.IOException;
import java.nio.file.Path;
import lastword.cli.database.Login;
import lastword.cli.database.Source;
import lastword.cli.database.Target;
import lastword.cli.embedded.Given;
import lastword.cli.embedded.KafkaAccess;
import lastword.cli.mirror.Workers;
import lastword.cli.terminal.Shutdown;
import lastword.cli.terminal.Terminal;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "up",
    header = "Mirror tables through compacted topics into a copy, until Ctrl-C.",
    description =
        "Whatever is not named is embedded, on loopback. Run it again to resume. PGPASSWORD serves"
            + " for a URL without a password.%n",
    footer = {
      "  lastword up",
      "  lastword up --from postgres://me@localhost/shop --tables 'public.*' \\",
      "              --to postgres://me@localhost/copy",
      "  lastword up --from postgres://me@db/shop --tables orders --to postgres://me@db2/copy \\",
      "              -b kafka:9092 --command-config client.properties --connect http://worker:8083"
    })
final class UpCommand extends Subcommand {

  private final Shutdown shutdown;

  @Option(
      names = "--from",
      paramLabel = "URL",
      description = "The database to mirror. Default: an embedded one with a sample table.")
  private @Nullable String from;

  @Option(
      names = "--tables",
      paramLabel = "LIST",
      description = "Its tables, such as 'orders, sales.*'. A bare name means public.")
  private @Nullable String tables;

  @Option(names = "--to", paramLabel = "URL", description = "The database for the copy.")
  private @Nullable String to;

  @CommandLine.Mixin private KafkaOptions kafka = new KafkaOptions();

  @Option(
      names = "--connect",
      paramLabel = "URL",
      description = "Your Connect worker, with both plugins installed. Needs -b.")
  private @Nullable String connect;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Where embedded servers keep data and logs. Default: ./lastword-data.")
  private Path data = Path.of("lastword-data");

  UpCommand(Terminal terminal, Shutdown shutdown) {
    super(terminal);
    this.shutdown = shutdown;
  }

  @Override
  public Integer call() throws IOException {
    require(from == null || tables != null, "--from needs --tables, such as --tables 'public.*'.");
    require(tables == null || from != null, "--tables needs --from, the database that has them.");
    require(connect == null || kafka.servers != null, "--connect needs -b, the worker's Kafka.");
    require(kafka.config == null || kafka.servers != null, "--command-config needs -b.");
    shutdown.catchSignals();
    return new UpRun(terminal, shutdown).run(this::check, data);
  }

  /** Finds bad input before any server starts. */
  private Given check() {
    Source source = from == null || tables == null ? null : Source.check(Login.of(from), tables);
    Target target = to == null ? null : Target.check(Login.of(to), source);
    KafkaAccess cluster = kafka.check();
    return new Given(
        source,
        target,
        cluster,
        connect == null || cluster == null ? null : Workers.check(connect, cluster));
  }

  private void require(boolean condition, String advice) {
    if (!condition) {
      throw usage(advice);
    }
  }
}

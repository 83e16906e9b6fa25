package lastword.cli;

import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lastword.cli.database.Login;
import lastword.cli.database.Slot;
import lastword.cli.terminal.Shutdown;
import lastword.cli.terminal.Terminal;
import lastword.postgres.Refusal;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "down",
    header = "Drop a mirror's replication slot and publication, which frees its WAL.",
    description = "Tables, topics, the copy and publications that you made are left as they are.%n",
    footer = {
      "  lastword down --from postgres://me@localhost/shop",
      "  lastword down --from postgres://me@localhost/shop --slot lastword_orders_5e1f0c9a77b2"
    })
final class DownCommand implements Callable<Integer> {
  /** A connector that was just deleted takes a moment to let go of its slot. */
  private static final Duration RELEASE = Duration.ofSeconds(3);

  private static final String BY_HAND =
      "If a source had your own slot.name and publication, run: select"
          + " pg_drop_replication_slot('%s');";

  private final Terminal terminal;
  private final Shutdown shutdown;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "URL",
      description = "The database that was mirrored.")
  private String from = "";

  @Option(names = "--slot", paramLabel = "NAME", description = "Which slot, if there are several.")
  private @Nullable String name;

  DownCommand(Terminal terminal, Shutdown shutdown) {
    this.terminal = terminal;
    this.shutdown = shutdown;
  }

  @Override
  public Integer call() {
    Login login = Login.of(from);
    terminal.say(login.call(handle -> drop(handle, login.endpoint().toString())));
    return Lastword.OK;
  }

  private String drop(Handle handle, String database) throws SQLException {
    if (name != null && Slot.isForeign(handle, name)) {
      throw new Refusal(
          "%s has no slot of lastword's named %s: nothing shows who made that one. %s"
              .formatted(database, name, BY_HAND.formatted(name)));
    }
    Instant deadline = Instant.now().plus(RELEASE);
    Optional<Slot> found = choose(Slot.list(handle), database);
    while (found.filter(Slot::active).isPresent() && Instant.now().isBefore(deadline)) {
      shutdown.pause(Duration.ofMillis(100));
      found = choose(Slot.list(handle), database);
    }
    if (found.isEmpty()) {
      return database
          + " has no slot of lastword's. Nothing to drop.\n"
          + BY_HAND.formatted("NAME");
    }
    Slot slot = found.get();
    if (slot.active()) {
      throw new Refusal(
          "The slot %s is in use by Postgres process %d. Stop `lastword up`, or delete the source connector, and run this again."
              .formatted(slot.name(), slot.reader()));
    }
    slot.drop(handle);
    Stream<String> publications = slot.publications().stream().map(p -> "the publication " + p);
    return Stream.concat(
            Stream.of("the slot " + slot.name()).filter(s -> slot.exists()), publications)
        .collect(Collectors.joining(" and ", "Dropped ", "."));
  }

  private Optional<Slot> choose(List<Slot> slots, String database) {
    List<Slot> named =
        slots.stream().filter(slot -> name == null || slot.name().equals(name)).toList();
    if (named.size() == 1 || slots.isEmpty()) {
      return named.stream().findFirst();
    }
    String problem =
        name == null
            ? "has several slots of lastword's"
            : "has no slot of lastword's named " + name;
    throw new Refusal(
        slots.stream()
            .map(slot -> "\n  " + slot.describe())
            .collect(
                Collectors.joining(
                    "", database + " " + problem + ". Give one of these in --slot:", "")));
  }
}

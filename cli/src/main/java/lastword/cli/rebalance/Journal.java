package lastword.cli.rebalance;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import lastword.cli.terminal.Json;
import lastword.compaction.stored.Document;
import lastword.postgres.Refusal;

/**
 * The throttles that this user has set on a cluster and not yet cleared. Kafka keeps a throttle for
 * ever and does not say whose it is, so a run that was killed leaves this for the next.
 */
public final class Journal implements AutoCloseable {
  private static final int VERSION = 1;

  private final Path file;
  private final FileChannel lock;

  public Journal(String clusterId) {
    this(usualFolder(), clusterId);
  }

  Journal(Path folder, String clusterId) {
    file = folder.resolve("throttles-" + clusterId.replaceAll("[^\\w-]", "_") + ".json");
    try {
      Files.createDirectories(folder);
      lock =
          FileChannel.open(
              Path.of(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      if (lock.tryLock() == null) {
        lock.close();
        throw new Refusal(
            "Another lastword rebalance --execute is at work on this cluster. Let it finish, or"
                + " stop it.");
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private static Path usualFolder() {
    String state = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    return (state.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".local/state")
            : Path.of(state))
        .resolve("lastword");
  }

  List<Throttles.Entry> read() {
    try {
      return !Files.exists(file)
          ? List.of()
          : Document.parse(file.toString(), Files.readAllBytes(file))
              .upToVersion(VERSION)
              .objects("throttles")
              .stream()
              .map(
                  t ->
                      new Throttles.Entry(
                          t.flag("broker"),
                          t.string("name"),
                          t.string("setting"),
                          t.string("value")))
              .toList();
    } catch (IOException e) {
      throw failed(e);
    }
  }

  void write(List<Throttles.Entry> entries) {
    try {
      Path next =
          Files.writeString(
              Path.of(file + ".new"), Json.of(Map.of("version", VERSION, "throttles", entries)));
      Files.move(next, file, java.nio.file.StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failed(e);
    }
  }

  private Refusal failed(IOException cause) {
    return new Refusal(
        "Cannot keep "
            + file
            + " ("
            + cause.getMessage()
            + "). Set XDG_STATE_HOME to a folder that this user may write.");
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw failed(e);
    }
  }
}

package lastword.source.engine;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import lastword.postgres.CrashPoint;
import lastword.source.offset.Checkpoint;
import lastword.source.stream.Threads;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The offset that Connect has stored, read back on a thread of its own. It is the only position
 * that the slot may be told: a call of {@code commit()} does not say which records are safe.
 */
final class StoredOffset implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(StoredOffset.class);

  private final OffsetStorageReader reader;
  private final AtomicBoolean committed = new AtomicBoolean();
  private final Thread thread = Threads.named("offset").newThread(this::follow);
  private volatile Optional<Checkpoint> latest = Optional.empty();

  StoredOffset(OffsetStorageReader reader) {
    this.reader = reader;
  }

  /** Reads the offset, and from then on again after each commit. */
  Optional<Checkpoint> start() {
    latest = read();

    thread.start();
    return latest;
  }

  Optional<Checkpoint> latest() {
    return latest;
  }

  void committed() {
    CrashPoint.SOURCE_OFFSET_STORED.pass();
    committed.set(true);
  }

  private Optional<Checkpoint> read() {
    return Optional.ofNullable(reader.offset(Checkpoint.PARTITION)).map(Checkpoint::parse);
  }

  private void follow() {
    while (!Thread.currentThread().isInterrupted()) {
      try {
        Thread.sleep(1000);
        if (committed.getAndSet(false)) {
          latest = read();
        }
      } catch (InterruptedException stopped) {
        return;
      } catch (RuntimeException e) {
        if (e.getCause() instanceof InterruptedException) {
          return;
        }
        committed.set(true);
        LOG.warn(
            "Cannot read the stored offset, so the slot keeps its WAL for now: {}", e.toString());
      }
    }
  }

  @Override
  public void close() {
    thread.interrupt();
  }
}

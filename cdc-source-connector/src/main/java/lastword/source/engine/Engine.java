package lastword.source.engine;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.topic.Cluster;
import lastword.source.config.SourceConfig;
import lastword.source.metrics.Reporter;
import lastword.source.metrics.SourceMetrics;
import lastword.source.offset.Checkpoints;
import lastword.source.record.Outbox;
import lastword.source.stream.Doorbell;
import lastword.source.stream.Handoff;
import lastword.source.stream.Threads;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the source on its own thread, and connects again after any failure that will pass. It keeps
 * going while the task is paused or Kafka is away, until its bounded queues are full.
 */
public final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final long QUEUE_BYTES = 16 << 20;
  private static final long FIRST_PAUSE_MILLIS = 200;
  private static final long LONGEST_PAUSE_MILLIS = 10_000;

  private final SourceConfig config;
  private final StoredOffset stored;
  private final SourceMetrics metrics;
  private final Reporter reporter;
  private final Doorbell bell = new Doorbell();
  private final Handoff<SourceRecord> records = new Handoff<>(QUEUE_BYTES, bell);
  private final Thread thread;
  private volatile boolean stopping;

  public Engine(SourceConfig config, OffsetStorageReader offsets) {
    this.config = config;
    stored = new StoredOffset(offsets);
    metrics = new SourceMetrics(config.connector);
    reporter = new Reporter(config, metrics);
    thread = Threads.named("engine").newThread(this::run);
    thread.start();
  }

  /** The records that are ready, after a short wait. Throws what has stopped the source. */
  public List<SourceRecord> poll() throws InterruptedException {
    reporter.polled();
    try {
      return records.take(100);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause
          ? cause
          : new ConnectException(e.getCause());
    }
  }

  /** Connect has stored some offset. */
  public void committed() {
    stored.committed();
  }

  private void run() {
    try (stored;
        Cluster cluster = new Cluster(config.kafka);
        Catalog catalog = new Catalog(cluster, config.catalogTopic)) {
      Checkpoints checkpoints = new Checkpoints(stored.start().orElse(null));
      Shared shared =
          new Shared(
              config,
              cluster,
              catalog,
              checkpoints,
              new Outbox(records, checkpoints, bell, config),
              metrics,
              bell);
      try (Tables tables = new Tables(shared)) {
        keepConnected(shared, tables);
      } finally {
        // Kafka's clients do not close on a thread that is interrupted.
        Thread.interrupted();
      }
    } catch (Throwable failure) {
      if (!stopping) {
        Throwable reason = Stops.reason(failure, config);
        LOG.error("The source has stopped", reason);
        metrics.disconnected();
        reporter.failed(reason);
        records.fail(reason);
      }
    }
  }

  private void keepConnected(Shared shared, Tables tables) throws Exception {
    Replay replay = new Replay(shared.checkpoints());
    Setbacks setbacks = new Setbacks();
    long pause = FIRST_PAUSE_MILLIS;
    while (!stopping) {
      long began = System.nanoTime();
      try (Session session = new Session(shared, tables, replay, setbacks)) {
        session.run(stored::latest, () -> stopping);
      } catch (SQLException | ExecutionException | RuntimeException e) {
        setbacks.note(e);
        if (stopping || !(Stops.passes(e) || setbacks.waitsForTable(e, System.nanoTime()))) {
          throw e;
        }
        metrics.disconnected();
        boolean lasted = System.nanoTime() - began > Duration.ofSeconds(30).toNanos();
        pause = lasted ? FIRST_PAUSE_MILLIS : Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
        LOG.warn("{} Trying again in {} ms.", Stops.reason(e, config).getMessage(), pause);
        Thread.sleep(pause);
      }
    }
  }

  @Override
  public void close() {
    stopping = true;
    thread.interrupt();
    try {
      // So that the slot is free by the time Connect starts the next task.
      thread.join(3000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    reporter.close();
    metrics.close();
  }
}

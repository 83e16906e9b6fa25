package lastword.sink.engine;

import static java.util.stream.Collectors.toSet;

import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import lastword.compaction.stored.FormatException;
import lastword.compaction.topic.KafkaFailures;
import lastword.postgres.Failures;
import lastword.postgres.Refusal;
import lastword.sink.config.SinkConfig;
import lastword.sink.decode.BadRecord;
import lastword.sink.gap.Gaps;
import lastword.sink.gap.Lookahead;
import lastword.sink.gap.Remedies;
import lastword.sink.gap.Watch;
import lastword.sink.lane.DeadLetters;
import lastword.sink.lane.Inbox;
import lastword.sink.lane.Item;
import lastword.sink.lane.Lane;
import lastword.sink.metrics.SinkMetrics;
import lastword.sink.state.Cursor;
import lastword.sink.state.Link;
import lastword.sink.state.Outdated;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Owns the writer thread. It waits out whatever will pass, and keeps any other failure for the
 * task.
 */
public final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);
  private static final long MIN_SURVEY_MILLIS = 50;
  private static final long MAX_SURVEY_MILLIS = 2000;

  /** A survey holds up the records behind it, so amid this many commits it waits for longer. */
  private static final int BUSY_COMMITS = 200;

  private static final long MAX_BUSY_SURVEY_MILLIS = 10_000;
  private static final long MAX_BACKOFF_MILLIS = 5000;
  private static final long IDLE_MILLIS = 20;

  private final Parts parts;
  private final Remedies remedies;
  private final Gaps gaps;
  private final Preparer preparer;
  private final Applier applier;
  private final Thread thread;
  private volatile boolean stopping;
  private volatile @Nullable RuntimeException failure;
  private long surveyAt = System.nanoTime();
  private long busySurveyAt;
  private int commits;

  public Engine(SinkConfig config, Inbox inbox, DeadLetters deadLetters, SinkMetrics metrics) {
    parts = Parts.of(config, inbox, deadLetters, metrics);
    Lookahead lookahead = new Lookahead(parts.watch());
    remedies =
        new Remedies(config, parts.link(), parts.watch(), parts.cursors(), parts.tables(), metrics);
    gaps = new Gaps(parts.watch(), parts.cursors(), remedies, lookahead, metrics);
    preparer = new Preparer(config, parts.tables());
    applier = new Applier(parts, gaps, preparer, new Rejects(parts, lookahead));
    thread = new Thread(this::run, "lastword-sink-" + config.connector);
    thread.setDaemon(true);
    thread.start();
  }

  /** For the task thread. */
  public void decodeAhead(Item item) {
    preparer.ahead(item);
  }

  public void throwIfFailed() {
    RuntimeException cause = failure;
    if (cause != null) {
      throw cause;
    }
  }

  private void run() {
    try (Watch watch = parts.watch();
        Link link = parts.link()) {
      try {
        keepStepping();
      } finally {
        // Kafka's clients log errors if they are closed on an interrupted thread.
        Thread.interrupted();
      }
    } catch (Throwable e) {
      if (!stopping) {
        failure = e instanceof RuntimeException cause ? cause : new ConnectException(e);
      }
    }
  }

  private void keepStepping() throws SQLException, InterruptedException {
    long backoff = 0;
    while (!stopping) {
      try {
        step();
        backoff = 0;
      } catch (SQLException | RuntimeException e) {
        surveyAt = System.nanoTime();
        commits = 0;
        backoff = Math.min(2 * backoff + 10, MAX_BACKOFF_MILLIS);
        recover(e);
        Thread.sleep(e instanceof Outdated ? Math.min(backoff, 200) : backoff);
      }
    }
  }

  private void step() throws SQLException, InterruptedException {
    List<Lane> unclaimed = parts.cursors().unclaimed();
    if (!unclaimed.isEmpty()) {
      parts.watch().look(unclaimed.stream().map(lane -> lane.partition).toList());
      parts.watch().lookAtStarts();
      parts.cursors().claim(unclaimed);
    }
    if (!unclaimed.isEmpty()
        || System.nanoTime() - (commits < BUSY_COMMITS ? surveyAt : busySurveyAt) >= 0) {
      survey();
    }
    if (applier.step()) {
      commits++;
    } else {
      parts.inbox().awaitWork(IDLE_MILLIS);
    }
    parts.metrics().blocked(parts.inbox().lanes().stream().filter(Lane::isBlocked).count());
  }

  /**
   * Notices what no record would: a dropped table, a restored database, a recreated topic, the
   * passing of time.
   */
  private void survey() throws SQLException {
    long began = System.nanoTime();
    long askedAt = System.currentTimeMillis();
    parts.cursors().recheck();
    List<TopicPartition> partitions =
        parts.cursors().all().stream().map(Cursor::partition).toList();
    parts.watch().survey(partitions);
    parts
        .tables()
        .follow(
            partitions.stream()
                .map(TopicPartition::topic)
                .filter(topic -> !parts.watch().isInFlux(topic))
                .collect(toSet()));
    // Binding a table may have moved its offsets.
    parts.cursors().recheck();
    long wanted = gaps.survey(askedAt);
    parts.metrics().connected(true);
    long took = (System.nanoTime() - began) / 1_000_000;
    remedies.sweepDue();
    long least = Math.max(MIN_SURVEY_MILLIS, Math.min(4 * took, 10_000));
    surveyAt = after(Math.max(least, Math.min(wanted, MAX_SURVEY_MILLIS)));
    busySurveyAt = after(Math.max(least, Math.min(wanted, MAX_BUSY_SURVEY_MILLIS)));
    commits = 0;
  }

  private static long after(long millis) {
    return System.nanoTime() + Duration.ofMillis(millis).toNanos();
  }

  /** Returns if the same work may succeed later; else throws the reason to stop. */
  private void recover(Exception e) throws SQLException {
    if (e instanceof Outdated) {
      return;
    }
    boolean ofDatabase = Failures.sqlCause(e) != null;
    if (stopping || !(ofDatabase || e instanceof KafkaException)) {
      throw e instanceof BadRecord
              || e instanceof FormatException
              || e instanceof UncheckedIOException
          ? new Refusal(String.valueOf(e.getMessage()))
          : e instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
    String reason =
        ofDatabase
            ? Failures.explain(parts.config().endpoint, e)
            : KafkaFailures.explain(
                String.valueOf(parts.config().kafka.get("bootstrap.servers")), e);
    // A table may be dropped between a look and a lock; the next look finds that out.
    boolean dropped = Failures.state(e).equals("42P01");
    if (!(ofDatabase ? Failures.passes(e) || dropped : KafkaFailures.passes(e))) {
      throw new Refusal(
          reason
              + (ofDatabase ? " Put that right and restart the task; nothing was skipped." : ""));
    }
    LOG.warn("{} Trying again.", reason);
    parts.metrics().retries.increment();
    if (!ofDatabase) {
      parts.metrics().connected(false);
    } else if (!dropped && !Failures.state(e).matches("40...|55P03")) {
      parts.metrics().connected(false);
      parts.link().close();
    }
  }

  @Override
  public void close() {
    stopping = true;
    thread.interrupt();
    // Ends a statement in progress, which no interrupt does.
    parts.link().close();
    try {
      thread.join(3000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

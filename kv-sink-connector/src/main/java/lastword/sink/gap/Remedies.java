package lastword.sink.gap;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.postgres.CrashPoint;
import lastword.postgres.Failures;
import lastword.postgres.Refusal;
import lastword.sink.config.SinkConfig;
import lastword.sink.metrics.SinkMetrics;
import lastword.sink.state.Cursor;
import lastword.sink.state.Cursors;
import lastword.sink.state.Link;
import lastword.sink.state.StoredOffset;
import lastword.sink.table.Tables;
import lastword.sink.write.Blame;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers a gap as on.gap says. A sweep is first owed, and runs once the sink has caught up. */
public final class Remedies {
  private static final Logger LOG = LoggerFactory.getLogger(Remedies.class);
  private static final long RETRY_NANOS = Duration.ofSeconds(5).toNanos();

  private final SinkConfig config;
  private final Link link;
  private final Watch watch;
  private final Cursors cursors;
  private final Tables tables;
  private final Sweep sweep;
  private final SinkMetrics metrics;

  /** For each partition that owes a sweep, where the log ended when that was noticed. */
  private final Map<TopicPartition, Long> owedUntil = new HashMap<>();

  private final Map<String, Long> triedAt = new HashMap<>();

  public Remedies(
      SinkConfig config,
      Link link,
      Watch watch,
      Cursors cursors,
      Tables tables,
      SinkMetrics metrics) {
    this.config = config;
    this.link = link;
    this.watch = watch;
    this.cursors = cursors;
    this.tables = tables;
    this.sweep = new Sweep(config, link, watch, tables);
    this.metrics = metrics;
  }

  /** Rows may be left over. That cannot be where the topic has no table yet. */
  void missedDeletes(Cursor cursor, String cause) throws SQLException {
    if (!tables.bindings(cursor.topic()).isEmpty()) {
      lostRecords(cursor, cause);
    }
  }

  void lostRecords(Cursor cursor, String cause) throws SQLException {
    metrics.gaps.increment();
    if (config.onGap == SinkConfig.GapPolicy.CONTINUE) {
      LOG.warn(
          "Gap in {}: {}. Going on, as on.gap=continue asks; the table may now differ from the"
              + " topic.",
          cursor.partition(),
          cause);
      return;
    }
    requireSweepable(cursor, cause);
    LOG.warn("Gap in {}: {}. The table will be swept.", cursor.partition(), cause);
    cursor.sweepOwed = true;
  }

  /** With no way to ask Kafka, only a jump at the very start of reading is worth a word. */
  void unchecked(Cursor cursor, long from, long to) {
    if (from != StoredOffset.START && from == cursor.loadedAt && to - from > 1) {
      metrics.gaps.increment();
      LOG.warn(
          "Gap in {}: {} offsets from {} on were purged or compacted away. Going on, as"
              + " on.gap=continue asks.",
          cursor.partition(),
          to - from,
          from);
    }
  }

  private void requireSweepable(Cursor cursor, String cause) throws SQLException {
    String obstacle =
        config.onGap == SinkConfig.GapPolicy.FAIL
            ? "on.gap is fail"
            : link.transaction(Link.Purpose.WRITE, tx -> sweep.obstacle(tx, cursor.topic()))
                .orElse(null);
    if (obstacle != null) {
      throw stop(cursor, cause, obstacle);
    }
  }

  private static Refusal stop(Cursor cursor, String cause, String obstacle) {
    return new Refusal(
        "Gap in topic %s, partition %d: %s. The sink does not sweep the table, because %s. To load it anew, truncate the table and restart the task. To accept that it may differ, set on.gap=continue."
            .formatted(cursor.topic(), cursor.partition().partition(), cause, obstacle));
  }

  /** Runs the sweeps whose time has come. Call it after a survey. */
  public void sweepDue() throws SQLException {
    List<Cursor> owing = cursors.all().stream().filter(cursor -> cursor.sweepOwed).toList();
    owedUntil.keySet().retainAll(owing.stream().map(Cursor::partition).collect(toSet()));
    metrics.sweepsOwed(owing.stream().map(Cursor::topic).distinct().count());
    if (config.onGap == SinkConfig.GapPolicy.CONTINUE) {
      owing.forEach(cursor -> cursor.sweepOwed = false);
      cursors.store(owing);
      return;
    }
    for (List<Cursor> ofTopic : owing.stream().collect(groupingBy(Cursor::topic)).values()) {
      String topic = ofTopic.get(0).topic();
      Long tried = triedAt.get(topic);
      // A leftover row may be the very thing that blocks a lane.
      boolean due =
          ofTopic.stream().filter(this::hasCaughtUp).count() == ofTopic.size()
              || ofTopic.stream().anyMatch(cursor -> cursor.lane.isBlocked());
      if (due && (tried == null || System.nanoTime() - tried > RETRY_NANOS)) {
        requireSweepable(ofTopic.get(0), "deletes may have been missed");
        run(ofTopic.get(0));
        triedAt.put(topic, System.nanoTime());
      }
    }
  }

  private boolean hasCaughtUp(Cursor cursor) {
    long end = watch.end(cursor.partition());
    return end >= 0
        && Math.max(cursor.position(), watch.start(cursor.partition()))
            >= owedUntil.merge(cursor.partition(), end, Math::min);
  }

  private void run(Cursor owing) throws SQLException {
    String topic = owing.topic();
    if (watch.isLoading(topic)) {
      LOG.warn("The sweep for topic {} waits until its source has loaded it.", topic);
      return;
    }
    long began = System.currentTimeMillis();
    try {
      CrashPoint.SINK_BEFORE_SWEEP.pass();
      long deleted = sweep.run(topic);
      CrashPoint.SINK_AFTER_SWEEP.pass();
      metrics.sweeps.increment();
      metrics.rowsSwept.add(deleted);
      LOG.info(
          "Swept {} rows that topic {} no longer has, in {} ms.",
          deleted,
          topic,
          System.currentTimeMillis() - began);
    } catch (Sweep.Unsafe e) {
      throw stop(owing, "deletes may have been missed", String.valueOf(e.getMessage()));
    } catch (SQLException e) {
      if (!Blame.isConflict(e)) {
        throw e;
      }
      LOG.warn("The sweep for topic {} must wait: {}.", topic, Failures.message(e));
      return;
    }
    List<Cursor> swept =
        cursors.all().stream().filter(cursor -> cursor.topic().equals(topic)).toList();
    for (Cursor cursor : swept) {
      // What is queued was read before the sweep began, and its tombstones may be gone by now.
      cursor.lane.close();
      cursor.sweepOwed = false;
      cursor.trustFrom(began);
    }
    try {
      cursors.store(swept);
    } finally {
      swept.forEach(cursors::rewind);
    }
  }
}

package lastword.sink.gap;

import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.Staleness;
import lastword.compaction.topic.TopicInfo;
import lastword.postgres.Refusal;
import lastword.sink.lane.Item;
import lastword.sink.metrics.SinkMetrics;
import lastword.sink.state.Cursor;
import lastword.sink.state.Cursors;
import lastword.sink.state.Link;
import lastword.sink.state.StoredOffset;
import org.apache.kafka.common.TopicPartition;

/**
 * Finds gaps. A tombstone can only have been missed where an offset is missing, so a reader that is
 * behind for too long goes on until it meets one. Everything before a cursor was read in time.
 */
public final class Gaps {
  private static final long MAX_UNSTORED_MILLIS = 60_000;

  private static final long MAX_MISSING_MILLIS = 10_000;

  private final Map<TopicPartition, Long> missingSince = new HashMap<>();
  private final Watch watch;
  private final Cursors cursors;
  private final Remedies remedies;
  private final Lookahead lookahead;
  private final SinkMetrics metrics;

  public Gaps(
      Watch watch, Cursors cursors, Remedies remedies, Lookahead lookahead, SinkMetrics metrics) {
    this.watch = watch;
    this.cursors = cursors;
    this.remedies = remedies;
    this.lookahead = lookahead;
    this.metrics = metrics;
  }

  /** Whether these items, read before the watch's last look, may be applied. */
  public boolean admit(Cursor cursor, List<Item> items) throws SQLException {
    if (!watch.exists(cursor.partition())) {
      doubtTheCluster(cursor);
      return false;
    }
    missingSince.remove(cursor.partition());
    if (!isSameLog(cursor)) {
      return false;
    }
    if (!cursor.begun) {
      cursor.trustFrom(cursor.lane.firstReadAt());
    }
    cursor.judged = Math.min(cursor.judged, cursor.lane.takeRereadFrom());
    long expected = cursor.position();
    for (Item item : items) {
      if (item.offset > Math.max(0, expected) && item.next > cursor.judged) {
        judgeMissing(cursor, expected, item.offset);
      }
      expected = item.next;
    }
    cursor.judged = Math.max(cursor.judged, expected);
    return true;
  }

  /**
   * Records of a deleted topic do not come a second time. If they do, the sink asks another
   * cluster.
   */
  private void doubtTheCluster(Cursor cursor) {
    long now = System.currentTimeMillis();
    long patience =
        missingSince.computeIfAbsent(cursor.partition(), partition -> now) + MAX_MISSING_MILLIS;
    if (cursor.lane.firstReadAt() > patience) {
      throw new Refusal(
          "The worker reads %s, and the cluster in kafka.bootstrap.servers has no such partition. Set that to the worker's own cluster."
              .formatted(cursor.partition()));
    }
    if (now > patience) {
      cursors.rewind(cursor);
    }
  }

  private void judgeMissing(Cursor cursor, long from, long to) throws SQLException {
    watch.lookAtStarts();
    long start = watch.start(cursor.partition());
    if (watch.isBlind()) {
      remedies.unchecked(cursor, from, to);
    } else if (from != StoredOffset.START && from < start) {
      long end = Math.min(start, to);
      remedies.lostRecords(
          cursor,
          "%d records (offsets %d to %d) were purged before the sink read them"
              .formatted(end - from, from, end - 1));
    } else if (!cursor.sweepOwed && millisLeft(cursor) < 0) {
      remedies.missedDeletes(
          cursor,
          cursor.staleness.trustedAt() == StoredOffset.NEVER
              ? "the table was restored or filled by another, and tombstones for its rows may have"
                  + " been purged since"
              : "the sink was last caught up at %s, which is too long ago for delete.retention.ms=%d, so tombstones may have been purged unread"
                  .formatted(
                      Instant.ofEpochMilli(cursor.staleness.trustedAt()),
                      watch.policy(cursor.topic()).tombstoneMillis()));
      cursor.trustFrom(System.currentTimeMillis());
    }
  }

  private boolean isSameLog(Cursor cursor) throws SQLException {
    TopicInfo topic = watch.topic(cursor.topic());
    String id = topic == null ? cursor.topicId : topic.id();
    if (!cursor.topicId.equals(id) || cursor.lane.wentBack()) {
      // First, since Kafka's failure must not come between noting the new id and starting over.
      watch.lookAtStarts();
    }
    if (cursor.topicId.isEmpty() || !cursor.begun) {
      // Offsets that were never tied to an id are taken for this topic's.
      boolean moved = !cursor.topicId.isEmpty() && !cursor.topicId.equals(id);
      cursor.topicId = id;
      if (moved) {
        return startOver(cursor);
      }
    }
    if (cursor.topicId.equals(id) && !cursor.lane.wentBack()) {
      return true;
    }
    remedies.missedDeletes(
        cursor,
        cursor.topicId.equals(id) ? shorter(cursor) : "the topic was deleted and recreated");
    cursor.topicId = id;
    return startOver(cursor);
  }

  private static String shorter(Cursor cursor) {
    return "the partition ends before offset %d, which the sink had reached, so it was recreated or has lost records"
        .formatted(cursor.position());
  }

  private boolean startOver(Cursor cursor) throws SQLException {
    cursor.trustFrom(System.currentTimeMillis());
    cursors.advance(Link.Purpose.WRITE, Map.of(cursor, StoredOffset.START), tx -> true);
    cursors.rewind(cursor);
    return false;
  }

  /**
   * Looks at every partition, idle ones too, and returns how soon it wants to look again.
   *
   * @param askedAt a time before the watch's last survey, with no record applied since
   */
  public long survey(long askedAt) throws SQLException {
    List<Cursor> live = new ArrayList<>();
    for (Cursor cursor : cursors.all()) {
      if (watch.exists(cursor.partition()) && isSameLog(cursor) && !watch.isBlind()) {
        live.add(cursor);
      }
    }
    List<Cursor> unstored = new ArrayList<>();
    long soonest = Long.MAX_VALUE;
    for (Cursor cursor : live) {
      long end = watch.end(cursor.partition());
      if (end >= 0 && cursor.begun) {
        cursor.staleness.note(askedAt, end);
        cursor.staleness.applied(Math.max(0, cursor.position()));
      }
      Watch.Policy policy = watch.policy(cursor.topic());
      long interval =
          policy.compacts() ? Staleness.allowance(policy.tombstoneMillis()) / 20 : Long.MAX_VALUE;
      soonest = Math.min(soonest, interval);
      if (cursor.begun
          && cursor.staleness.trustedAt() - cursor.stored().trustedAt()
              > Math.min(interval, MAX_UNSTORED_MILLIS)) {
        unstored.add(cursor);
      }
    }
    cursors.store(unstored);
    lookahead.skipEmptyTails(live);
    metrics.surveyed(
        live.stream()
            .mapToLong(
                cursor ->
                    Math.max(
                        0,
                        watch.end(cursor.partition())
                            - Math.max(cursor.position(), watch.start(cursor.partition()))))
            .sum(),
        live.stream()
            .filter(cursor -> cursor.begun)
            .mapToLong(this::millisLeft)
            .min()
            .orElse(Long.MAX_VALUE),
        !watch.isBlind());
    return soonest;
  }

  private long millisLeft(Cursor cursor) {
    Watch.Policy policy = watch.policy(cursor.topic());
    return policy.compacts()
        ? cursor.staleness.millisLeft(System.currentTimeMillis(), policy.tombstoneMillis())
        : Long.MAX_VALUE;
  }
}

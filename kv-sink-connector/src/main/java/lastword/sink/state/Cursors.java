package lastword.sink.state;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import lastword.postgres.CrashPoint;
import lastword.postgres.Database;
import lastword.postgres.Failures;
import lastword.sink.lane.Inbox;
import lastword.sink.lane.Lane;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The partitions that this task owns in the database, kept in step with those that Connect gave it.
 */
public final class Cursors {
  private static final Logger LOG = LoggerFactory.getLogger(Cursors.class);

  /** Enough for a consumer to learn that the group has moved on without it. */
  private static final int POLLS_TO_DOUBT = 100;

  private static final long NANOS_TO_DOUBT = Duration.ofSeconds(15).toNanos();

  private record Fence(long polls, long nanos) {}

  private final Link link;
  private final Offsets offsets;
  private final Inbox inbox;
  private final ToLongFunction<TopicPartition> firstOffset;
  private final Map<Lane, Cursor> cursors = new LinkedHashMap<>();
  private final Map<Lane, Fence> fenced = new HashMap<>();

  public Cursors(
      Link link, Offsets offsets, Inbox inbox, ToLongFunction<TopicPartition> firstOffset) {
    this.link = link;
    this.offsets = offsets;
    this.inbox = inbox;
    this.firstOffset = firstOffset;
  }

  public List<Cursor> all() {
    return List.copyOf(cursors.values());
  }

  /** Forgets revoked partitions, and returns those that wait to be claimed. */
  public List<Lane> unclaimed() {
    cursors.keySet().removeIf(lane -> !inbox.isAssigned(lane));
    // A stale task's claim may have come after this one's. Then the partition is still ours.
    fenced
        .values()
        .removeIf(
            fence ->
                inbox.polls() - fence.polls() > POLLS_TO_DOUBT
                    && System.nanoTime() - fence.nanos() > NANOS_TO_DOUBT);
    return inbox.lanes().stream()
        .filter(
            lane ->
                !cursors.containsKey(lane) && !fenced.containsKey(lane) && lane.groupOffset() >= 0)
        .toList();
  }

  public void claim(List<Lane> lanes) throws SQLException {
    Map<TopicPartition, StoredOffset> rows;
    try {
      rows = byPartition(link.transaction(Link.Purpose.MAINTAIN, tx -> offsets.claim(tx, lanes)));
    } catch (SQLException e) {
      if (Failures.state(e).equals("55P03")) {
        link.transaction(
            Link.Purpose.MAINTAIN,
            tx -> {
              offsets.evictWriters(tx, lanes);
              return true;
            });
      }
      throw e;
    }
    CrashPoint.SINK_PARTITIONS_CLAIMED.pass();
    lanes.forEach(lane -> load(lane, requireNonNull(rows.get(lane.partition))));
  }

  /** Follows whatever has happened to the stored offsets. Returns whether anything has. */
  public boolean recheck() throws SQLException {
    Map<TopicPartition, StoredOffset> rows =
        byPartition(link.transaction(Link.Purpose.WRITE, offsets::read));
    boolean changed = false;
    for (Cursor cursor : all()) {
      StoredOffset row = rows.get(cursor.partition());
      if (cursor.stored().equals(row)) {
        continue;
      }
      changed = true;
      if (row != null && row.epoch() == cursor.stored().epoch()) {
        LOG.info(
            "The database has {} at offset {}, not {}. Reading on from there.",
            row.partition(),
            row.next(),
            cursor.position());
        load(cursor.lane, row);
        continue;
      }
      cursors.remove(cursor.lane);
      cursor.lane.close();
      if (row != null && row.epoch() > cursor.stored().epoch()) {
        LOG.warn("Another task has claimed {}, so this one stops writing it.", row.partition());
        fenced.put(cursor.lane, new Fence(inbox.polls(), System.nanoTime()));
      }
    }
    return changed;
  }

  /** Drops what was read, and reads again from the stored offset. */
  public void rewind(Cursor cursor) {
    load(cursor.lane, cursor.stored());
  }

  private void load(Lane lane, StoredOffset row) {
    cursors.put(lane, new Cursor(lane, row));
    lane.readFrom(
        row.next() == StoredOffset.START ? firstOffset.applyAsLong(row.partition()) : row.next());
    lane.done(row.next());
  }

  /**
   * Moves the offsets and does the work in one transaction. The offsets go first: they are the
   * lock.
   */
  public <T> T advance(Link.Purpose purpose, Map<Cursor, Long> positions, Database.Work<T> work)
      throws SQLException {
    List<Cursor> moved = List.copyOf(positions.keySet());
    List<StoredOffset> after =
        moved.stream().map(cursor -> cursor.at(requireNonNull(positions.get(cursor)))).toList();
    List<StoredOffset> before = moved.stream().map(Cursor::stored).toList();
    T result = link.transaction(purpose, offsets.advance(before, after), work);
    for (int i = 0; i < moved.size(); i++) {
      moved.get(i).committed(after.get(i));
    }
    inbox.wakeTask();
    return result;
  }

  /** Stores what is known of these partitions beside their offsets. */
  public void store(List<Cursor> changed) throws SQLException {
    if (!changed.isEmpty()) {
      advance(
          Link.Purpose.WRITE,
          changed.stream().collect(Collectors.toMap(cursor -> cursor, Cursor::position)),
          tx -> true);
    }
  }

  private static Map<TopicPartition, StoredOffset> byPartition(List<StoredOffset> rows) {
    return rows.stream().collect(Collectors.toMap(StoredOffset::partition, row -> row));
  }
}

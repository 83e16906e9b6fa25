package lastword.compaction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import lastword.compaction.catalog.CatalogEntry;
import org.jspecify.annotations.Nullable;

/** One pass over one topic: its rows, how far they go, and the surveys that it has yet to reach. */
final class Replica {
  private static final int MAX_PENDING = 64;

  final Survey.Origin origin;
  final Rows rows;
  private final List<Cursor> cursors = new ArrayList<>();
  private final List<Survey> pending = new ArrayList<>();
  private List<Long> starts = List.of();
  private CatalogEntry.@Nullable Keys keys;
  private long caughtUpAt;

  /** The lowest since the last survey that was reached: raising it brings no tombstone back. */
  private long retention = Long.MAX_VALUE;

  Replica(Survey.Origin origin, Placement placement, int expected) {
    this.origin = origin;
    rows = new Rows(expected, entry -> placement.isHome(entry, cursors.size()));
  }

  /** Its rows are still to be put in. */
  static Replica from(Snapshot.Head head, Placement placement, long now) {
    Replica replica = new Replica(head.origin(), placement, head.entries());
    replica.keys = head.keys();
    replica.retention = head.retention();
    replica.caughtUpAt = head.caughtUpAt();
    for (Cursor.Stored stored : head.cursors()) {
      // A time in the future means that a clock was wrong, so the age is unknown.
      long trustedAt = stored.trustedAt() > now ? 0 : stored.trustedAt();
      replica.add(
          new Cursor.Stored(stored.next(), trustedAt, stored.lastOffset(), stored.lastChecksum()));
    }
    return replica;
  }

  private void add(Cursor.Stored stored) {
    cursors.add(new Cursor(cursors.size(), stored));
    // A tombstone may be read before an older value that another partition holds.
    rows.table.keepTombstones(cursors.size() > 1);
  }

  /** Returns whether the topic has gained partitions. */
  boolean note(Survey survey, long now) {
    if (!origin.equals(survey.origin())) {
      throw new Cursor.Broken(
          origin.clusterId().equals(survey.origin().clusterId())
              ? "it is of an earlier topic of that name"
              : "it is of another cluster, " + origin.clusterId());
    }
    if (survey.partitions() < cursors.size()) {
      // From a broker that has not yet heard of the new ones.
      return false;
    }
    boolean grew = survey.partitions() > cursors.size();
    while (cursors.size() < survey.partitions()) {
      add(new Cursor.Stored(0, now, -1, 0));
    }
    for (int p = 0; p < cursors.size(); p++) {
      cursors.get(p).note(survey.askedAt(), survey.ends().get(p));
    }
    retention = Math.min(retention, survey.retention());
    keys = survey.keys() == null ? keys : survey.keys();
    if (pending.size() == MAX_PENDING) {
      // Whoever waits for it is served by the next.
      pending.remove(MAX_PENDING - 1);
    }
    pending.add(survey);
    return grew;
  }

  /** Where to read each partition from. */
  List<Long> resume(Survey survey) {
    return IntStream.range(0, cursors.size())
        .mapToObj(p -> cursors.get(p).resume(p < survey.partitions() ? survey.starts().get(p) : 0))
        .toList();
  }

  /** Takes the first {@code count} of these entries, which are one partition's next records. */
  void apply(int partition, byte[][] entries, int count, long now, Rows.Changes changes) {
    Cursor cursor = cursors.get(partition);
    rows.table.prefetch(entries, count);
    for (int i = 0; i < count; i++) {
      if (cursor.accept(entries[i], now, retention)) {
        rows.put(entries[i], changes);
      }
    }
  }

  void reached(int partition, long position, long now) {
    cursors.get(partition).reached(position, now, retention);
  }

  /** Returns the newest survey that has been reached since the last call, if any. */
  @Nullable Survey settle(Rows.Changes changes) {
    Survey reached = null;
    while (!pending.isEmpty() && covers(pending.get(0))) {
      reached = pending.remove(0);
    }
    if (reached == null) {
      return null;
    }
    // Not earlier: a key whose record expired may have a later one that was still unread.
    List<Long> first = new ArrayList<>(reached.starts());
    first.addAll(Collections.nCopies(cursors.size() - first.size(), 0L));
    if (!first.equals(starts) && first.stream().anyMatch(start -> start > 0)) {
      rows.expire(first, changes);
      starts = first;
    }
    rows.table.keepTombstones(reached.partitions() < cursors.size());
    retention =
        pending.stream().mapToLong(Survey::retention).reduce(reached.retention(), Math::min);
    caughtUpAt = reached.askedAt();
    return reached;
  }

  private boolean covers(Survey survey) {
    return IntStream.range(0, survey.partitions())
        .allMatch(p -> cursors.get(p).position() >= survey.ends().get(p));
  }

  /** When an offset was last found missing. */
  long skippedAt() {
    return cursors.stream().mapToLong(Cursor::skippedAt).max().orElse(0);
  }

  List<Long> positions() {
    return cursors.stream().map(Cursor::position).toList();
  }

  CatalogEntry.@Nullable Keys keys() {
    return keys;
  }

  /** It holds all that the topic had at this time. */
  long caughtUpAt() {
    return caughtUpAt;
  }

  Snapshot.Head head(int entries) {
    List<Cursor.Stored> stored = cursors.stream().map(Cursor::stored).toList();
    return new Snapshot.Head(origin, keys, retention, caughtUpAt, stored, entries);
  }
}

package lastword.compaction;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of {@link Entry} arrays, for one writer and any number of readers, who take no lock.
 *
 * <p>Entries lie in the order in which their keys came, and an open-addressed index of ints points
 * at them. A key keeps its place, and a delete leaves the tombstone there, so the index is only
 * ever added to and a scan meets each key once. When the places run out, the writer copies what is
 * still needed into new arrays and publishes those. A reader that is still in the old ones sees the
 * table as it was at that moment, which lies within its call.
 */
final class Table {
  /** The most entries for one {@link #prefetch}. */
  static final int BATCH = 64;

  /**
   * So many tombstones are worth their memory in any table, while {@link #keepTombstones} holds.
   */
  private static final int KEPT_TOMBSTONES = 1 << 18;

  private final KeyHash hasher = new KeyHash();
  private volatile Layout layout;
  private final AtomicInteger live = new AtomicInteger();
  private final int[] hashes = new int[BATCH];
  private int used;
  private boolean keepTombstones;

  Table(int expected) {
    layout = Layout.holding(expected);
  }

  /** The key's entry, which may be a tombstone. */
  byte @Nullable [] get(byte[] key) {
    return get(key, 0, key.length);
  }

  /** The entry that has the same key as this one. */
  byte @Nullable [] counterpart(byte[] entry) {
    return get(entry, Entry.keyStart(entry), Entry.keyEnd(entry));
  }

  private byte @Nullable [] get(byte[] key, int from, int to) {
    Layout now = layout;
    int place = now.find(hasher.of(key, from, to), key, from, to);
    return place < 0 ? null : now.places().getAcquire(place);
  }

  int size() {
    return live.get();
  }

  /** Some entry, if there is one. */
  byte @Nullable [] sample() {
    return layout.places().getAcquire(0);
  }

  /** Visits the entries that hold a value. */
  void forEach(Consumer<byte[]> action) {
    AtomicReferenceArray<byte[]> places = layout.places();
    for (int place = 0; place < places.length(); place++) {
      byte[] entry = places.getAcquire(place);
      if (entry == null) {
        return;
      }
      if (!Entry.isTombstone(entry)) {
        action.accept(entry);
      }
    }
  }

  /**
   * Fetches these entries' slots into the processor's cache, ahead of their puts. Fetched together
   * they cost one wait for memory, and one by one they would be the larger part of a put.
   */
  void prefetch(byte[][] entries, int count) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hasher.ofEntry(entries[i]);
    }
    Layout now = layout;
    for (int i = 0; i < count; i++) {
      hashes[i] = now.slots().getPlain(hashes[i] & now.mask());
    }
  }

  /** Stores the entry, or what {@code merge} makes of the key's former entry and this one. */
  void put(byte[] entry, BinaryOperator<byte[]> merge) {
    Layout now = layout;
    int from = Entry.keyStart(entry);
    int to = Entry.keyEnd(entry);
    int hash = hasher.of(entry, from, to);
    int place = now.find(hash, entry, from, to);
    int gained;
    if (place < 0) {
      now.add(hash, ~place, used++, entry);
      gained = weight(entry);
    } else {
      byte[] before = now.places().getPlain(place);
      int lost = weight(before);
      byte[] after = merge.apply(before, entry);
      if (after != before) {
        now.places().setRelease(place, after);
      }
      gained = weight(after) - lost;
    }
    if (gained != 0) {
      live.setRelease(live.getPlain() + gained);
    }
    tidy();
  }

  /** Whether tombstones outlast a copy, within a bound that grows with the table. */
  void keepTombstones(boolean keep) {
    keepTombstones = keep;
    tidy();
  }

  private void tidy() {
    int values = live.getPlain();
    int tombstones = used - values;
    boolean keep = keepTombstones && tombstones <= Math.max(values, KEPT_TOMBSTONES);
    if (used == layout.places().length() || (!keep && tombstones > values + 1024)) {
      copy(keep, keep ? used : values);
    }
  }

  private void copy(boolean withTombstones, int count) {
    AtomicReferenceArray<byte[]> old = layout.places();
    Layout next = Layout.holding(count + count / 4L);
    int kept = 0;
    for (int place = 0; place < used; place++) {
      byte[] entry = old.getPlain(place);
      if (withTombstones || !Entry.isTombstone(entry)) {
        int from = Entry.keyStart(entry);
        int to = Entry.keyEnd(entry);
        int hash = hasher.of(entry, from, to);
        next.add(hash, ~next.find(hash, entry, from, to), kept++, entry);
      }
    }
    used = kept;
    layout = next;
  }

  private static int weight(byte[] entry) {
    return Entry.isTombstone(entry) ? 0 : 1;
  }
}

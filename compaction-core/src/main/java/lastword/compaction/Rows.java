package lastword.compaction;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The value of each key of a topic. One thread writes; any may read.
 *
 * <p>Kafka orders a key's records only within a partition. For a key that lies in several, the last
 * record of each is kept, and the value follows from those alone, so that it does not depend on the
 * order of reading. The newest value by timestamp wins. A newer tombstone elsewhere hides a value,
 * unless that lies where the partitioner puts its key: then the tombstone only cleared a stray.
 */
final class Rows {
  /** Hears that a key's value changed, once the change can be read. Null is no value. */
  interface Changes {
    Changes IGNORED = (before, after) -> {};

    /** Ignored too, and nobody else can read these rows or holds their entries. */
    Changes UNSEEN = (before, after) -> {};

    void changed(byte @Nullable [] before, byte @Nullable [] after);
  }

  private static final Comparator<byte[]> AGE =
      Comparator.<byte[]>comparingLong(Entry::timestamp).thenComparingInt(Entry::partition);

  final Table table;
  private final Predicate<byte[]> atHome;
  private final Map<Key, List<byte[]>> split = new ConcurrentHashMap<>();
  private final BinaryOperator<byte[]> merge = this::merge;
  private byte @Nullable [] before;
  private byte @Nullable [] after;
  private boolean unseen;

  /** {@code atHome} tells whether an entry lies in the partition that its key is given now. */
  Rows(int expected, Predicate<byte[]> atHome) {
    this.table = new Table(expected);
    this.atHome = atHome;
  }

  void put(byte[] entry, Changes changes) {
    unseen = changes == Changes.UNSEEN;
    before = null;
    after = Entry.ifLive(entry);
    table.put(entry, merge);
    byte[] was = before;
    byte[] is = after;
    if (unseen || changes == Changes.IGNORED || (was == null && is == null)) {
      return;
    }
    if (was == null || is == null || !Entry.sameValue(was, is)) {
      changes.changed(was, is);
    }
  }

  private byte[] merge(byte[] held, byte[] entry) {
    before = Entry.ifLive(held);
    if (split.isEmpty() && Entry.partition(held) == Entry.partition(entry)) {
      if (unseen && held.length == entry.length && !Entry.isTombstone(entry)) {
        // The new array then dies young, and a first load leaves the collector less to move.
        System.arraycopy(entry, 0, held, 0, held.length);
        return held;
      }
      return entry;
    }
    return mergeSplit(held, entry);
  }

  private byte[] mergeSplit(byte[] held, byte[] entry) {
    Key key = new Key(Entry.key(entry));
    List<byte[]> copies = new ArrayList<>(split.getOrDefault(key, List.of(held)));
    copies.removeIf(copy -> Entry.partition(copy) == Entry.partition(entry));
    copies.add(entry);
    List<byte[]> values = copies.stream().filter(copy -> !Entry.isTombstone(copy)).toList();
    byte[] tombstone = copies.stream().filter(Entry::isTombstone).max(AGE).orElse(null);
    byte[] winner = values.stream().filter(value -> !hides(tombstone, value)).max(AGE).orElse(null);
    // The tombstone may have been meant for this very value, by a client with another partitioner.
    boolean disputed =
        winner != null && tombstone != null && Entry.timestamp(tombstone) > Entry.timestamp(winner);
    if (disputed || values.size() > (winner == null ? 0 : 1)) {
      split.put(key, List.copyOf(copies));
    } else {
      split.remove(key);
    }
    after = winner;
    return winner != null ? winner : requireNonNull(tombstone);
  }

  private boolean hides(byte @Nullable [] tombstone, byte[] value) {
    return tombstone != null
        && Entry.timestamp(tombstone) > Entry.timestamp(value)
        && !atHome.test(value);
  }

  /** Drops the records that lie before their partition's first offset. */
  void expire(List<Long> starts, Changes changes) {
    for (byte[] entry : entries()) {
      if (Entry.offset(entry) < starts.get(Entry.partition(entry))) {
        put(Entry.expired(entry), changes);
      }
    }
  }

  /** The key's last record in each partition where one is known. */
  List<byte[]> copies(byte[] key) {
    byte[] entry = table.get(key);
    return split.getOrDefault(new Key(key), entry == null ? List.of() : List.of(entry));
  }

  /**
   * How many keys have a value in one partition that a record in another one overrules or disputes.
   */
  int splitKeys() {
    return split.size();
  }

  /** Entries that give these rows again, when put in any order. */
  List<byte[]> entries() {
    List<byte[]> entries = new ArrayList<>(table.size());
    table.forEach(
        entry -> {
          if (split.isEmpty() || !split.containsKey(new Key(Entry.key(entry)))) {
            entries.add(entry);
          }
        });
    split.values().forEach(entries::addAll);
    return entries;
  }
}

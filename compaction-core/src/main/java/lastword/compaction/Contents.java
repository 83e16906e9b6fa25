package lastword.compaction;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What reads and listeners see. Reads take no lock. The lock orders changes with the two things
 * that need a still picture: a new listener's first calls, and the start of a snapshot.
 */
final class Contents<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(Contents.class);

  /** Rows, and the codec that suits their keys. */
  record View<K, V>(Rows rows, Codec<K, V> codec) {}

  private final ReentrantLock lock = new ReentrantLock(true);
  private final Codec<K, V> codec;
  private final Listeners<K, V> listeners;
  private volatile View<K, V> view;
  private @Nullable Replica shown;
  private boolean torn;
  private boolean warnedOfSplit;

  Contents(Codec<K, V> codec, Counts counts) {
    this.codec = codec;
    this.listeners = new Listeners<>(codec.topic(), counts);
    this.view = new View<>(new Rows(0, entry -> false), codec);
  }

  View<K, V> view() {
    return view;
  }

  /** Runs work on a replica. Listeners hear of its changes if it is the one that is shown. */
  void change(Replica replica, Consumer<Rows.Changes> work) {
    lock.lock();
    try {
      work.accept(changesOf(replica));
    } catch (Error e) {
      torn = true;
      throw e;
    } finally {
      lock.unlock();
    }
  }

  private Rows.Changes changesOf(Replica replica) {
    if (shown == null) {
      return Rows.Changes.UNSEEN;
    }
    return replica == shown && !listeners.isEmpty() ? this::changed : Rows.Changes.IGNORED;
  }

  private void changed(byte @Nullable [] before, byte @Nullable [] after) {
    listeners.tell(listeners.present(), view.codec(), before, after);
  }

  /** Within {@link #change}: lets reads see this replica, and tells listeners how it differs. */
  void show(Replica next) {
    View<K, V> old = view;
    View<K, V> now = new View<>(next.rows, codec.forKeys(next.keys()));
    view = now;
    if (next != shown) {
      shown = next;
      byte[] sample = next.rows.table.sample();
      if (sample != null && !now.codec().finds(sample)) {
        LOG.warn(
            "The key serde does not give the bytes of the key at {} of topic {}, so get cannot find"
                + " it. For a source's topic use RowKeys.",
            Entry.place(sample),
            codec.topic());
      }
      listeners.tellDifference(old, now);
    }
    int split = next.rows.splitKeys();
    if (split > 0 && !warnedOfSplit) {
      LOG.warn("{}", splitWarning(split));
    }
    warnedOfSplit = split > 0;
  }

  String splitWarning(int keys) {
    return "Topic %s has %d key(s) in more than one partition, where compaction never removes the older value. Partitions were added, or its producers differ in their partitioner. Delete each such key through the cache, and put it again."
        .formatted(codec.topic(), keys);
  }

  boolean showsAnother(Replica replica) {
    return shown != null && shown != replica;
  }

  /** The equal array that is shown, if there is one, so that a rebuild does not double the heap. */
  byte[] shared(byte[] entry) {
    byte[] held = view.rows().table.counterpart(entry);
    return held != null && Arrays.equals(held, entry) ? held : entry;
  }

  /** For the reader's thread. 0 while nothing is shown. */
  long caughtUpAt() {
    return shown == null ? 0 : shown.caughtUpAt();
  }

  Runnable listen(CacheListener<? super K, ? super V> listener) {
    lock.lock();
    try {
      return listeners.add(listener, view);
    } finally {
      lock.unlock();
    }
  }

  boolean isInListener() {
    return lock.isHeldByCurrentThread();
  }

  /** Null if nothing is shown, if it is not {@code wanted}, or if a listener holds things up. */
  @Nullable Snapshot capture(Predicate<Snapshot.Head> wanted) {
    try {
      if (!lock.tryLock() && !lock.tryLock(1, TimeUnit.SECONDS)) {
        return null;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
    try {
      return shown != null && !torn && wanted.test(shown.head(0)) ? Snapshot.of(shown) : null;
    } finally {
      lock.unlock();
    }
  }

  /** Ends the calls to listeners. */
  void close() {
    listeners.clear();
  }
}

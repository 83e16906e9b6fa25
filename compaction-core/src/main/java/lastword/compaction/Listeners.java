package lastword.compaction;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A cache's listeners. To them, an entry that cannot be deserialized is absent. */
final class Listeners<K, V> {
  private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);

  /** One call of {@code listen}. */
  static final class Registration<K, V> {
    private final CacheListener<? super K, ? super V> listener;
    private volatile boolean active = true;

    private Registration(CacheListener<? super K, ? super V> listener) {
      this.listener = listener;
    }
  }

  private final String topic;
  private final Counts counts;
  private final List<Registration<K, V>> all = new CopyOnWriteArrayList<>();

  Listeners(String topic, Counts counts) {
    this.topic = topic;
    this.counts = counts;
  }

  boolean isEmpty() {
    return all.isEmpty();
  }

  /** A copy: one that is added during a change has seen that change among the present entries. */
  List<Registration<K, V>> present() {
    return List.copyOf(all);
  }

  /** Tells the listener of the present entries, and returns what removes it. */
  Runnable add(CacheListener<? super K, ? super V> listener, Contents.View<K, V> view) {
    Registration<K, V> added = new Registration<>(listener);
    all.add(added);
    view.rows().table.forEach(entry -> tell(List.of(added), view.codec(), null, entry));
    return () -> {
      added.active = false;
      all.remove(added);
    };
  }

  void clear() {
    all.forEach(registration -> registration.active = false);
    all.clear();
  }

  void tellDifference(Contents.View<K, V> old, Contents.View<K, V> now) {
    List<Registration<K, V>> audience = present();
    if (audience.isEmpty()) {
      return;
    }
    Table oldTable = old.rows().table;
    Table newTable = now.rows().table;
    oldTable.forEach(
        before -> {
          if (Entry.ifLive(newTable.counterpart(before)) == null) {
            tell(audience, old.codec(), before, null);
          }
        });
    newTable.forEach(
        after -> {
          byte[] before = Entry.ifLive(oldTable.counterpart(after));
          if (before == null || !Entry.sameValue(before, after)) {
            tell(audience, now.codec(), before, after);
          }
        });
  }

  void tell(
      List<Registration<K, V>> audience,
      Codec<K, V> codec,
      byte @Nullable [] before,
      byte @Nullable [] after) {
    K key = decode(after != null ? after : before, codec::key);
    V oldValue = decode(before, codec::value);
    V newValue = decode(after, codec::value);
    if (key == null || (oldValue == null && newValue == null)) {
      return;
    }
    for (Registration<K, V> registration : audience) {
      if (registration.active) {
        call(registration.listener, key, oldValue, newValue);
      }
    }
  }

  private void call(
      CacheListener<? super K, ? super V> listener,
      K key,
      @Nullable V oldValue,
      @Nullable V newValue) {
    try {
      listener.onChange(key, oldValue, newValue);
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      warn(counts.listenerFailures, "A listener of the cache of " + topic + " failed", e);
    }
    if (Thread.currentThread() instanceof CacheThread) {
      // A listener that leaves the flag set would end the reader.
      Thread.interrupted();
    }
  }

  private <T> @Nullable T decode(byte @Nullable [] entry, Function<byte[], @Nullable T> decoder) {
    try {
      return entry == null ? null : decoder.apply(entry);
    } catch (CacheException e) {
      // A serde's own words may quote the record, and stay out of the log.
      String message =
          "Listeners take the entry at %s of %s for absent, as it cannot be deserialized. A get of it throws the cause"
              .formatted(Entry.place(requireNonNull(entry)), topic);
      warn(counts.unreadable, message, null);
      return null;
    }
  }

  /** Ever more seldom, so that a fault in every record does not fill the log. */
  private static void warn(AtomicLong count, String message, @Nullable Throwable cause) {
    long times = count.incrementAndGet();
    if (times <= 10 || Long.bitCount(times) == 1) {
      LOG.warn("{} ({} so far)", message, times, cause);
    }
  }
}

package lastword.partitioner;

import java.lang.ref.WeakReference;
import java.util.Objects;
import org.apache.kafka.common.Cluster;
import org.jspecify.annotations.Nullable;

/**
 * All that one thread needs to place and count one topic's keys by a fixed rule, in one version of
 * the metadata. Looking these up for each record would add a third to its cost.
 */
final class Shortcut extends WeakReference<Cluster> {
  static final int SLOTS = 256;

  private final long thread = Thread.currentThread().getId();
  private final String topic;
  private final Route route;
  private final KeyRule rule;
  private final int partitions;
  private final long reciprocal;
  private final long[] lane;
  private final @Nullable LastCall last;

  /** {@code lane} and {@code last} are this thread's own. */
  Shortcut(Cluster cluster, Route route, int partitions, long[] lane, @Nullable LastCall last) {
    super(cluster);
    this.topic = route.topic;
    this.route = route;
    this.rule = Objects.requireNonNull(route.rule);
    this.partitions = partitions;
    this.reciprocal = reciprocal(partitions);
    this.lane = lane;
    this.last = last;
  }

  /** Where this thread's shortcut for the topic belongs, unless another has taken the place. */
  static int slot(String topic) {
    return (topic.hashCode() + (int) Thread.currentThread().getId() * 33) & (SLOTS - 1);
  }

  boolean isMine(String topic) {
    return thread == Thread.currentThread().getId() && this.topic.equals(topic);
  }

  @SuppressWarnings("ReferenceEquality") // As in Layout.
  boolean isOf(Cluster cluster) {
    return get() == cluster;
  }

  int place(@Nullable Object key, byte[] keyBytes, byte @Nullable [] valueBytes) {
    int partition =
        rule == KeyRule.MODULO
            ? route.modulo(key, keyBytes, partitions)
            : remainder(rule.hash(keyBytes), partitions, reciprocal);
    if (last != null) {
      if (last.repeated(topic, keyBytes, valueBytes) >= 0) {
        return partition;
      }
      last.remember(topic, keyBytes, valueBytes, partition);
    }
    lane[partition]++;
    return partition;
  }

  static long reciprocal(int divisor) {
    return Long.divideUnsigned(-1, divisor) + 1;
  }

  /** Lemire's remainder of an unsigned number, which is exact and needs no division. */
  static int remainder(int number, int divisor, long reciprocal) {
    long fraction = (reciprocal * Integer.toUnsignedLong(number)) >>> 32;
    return (int) (((fraction + 1) * divisor) >>> 32);
  }
}

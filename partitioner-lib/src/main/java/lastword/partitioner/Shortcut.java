package lastword.partitioner;

import java.lang.ref.WeakReference;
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
  private final int partitions;
  private final long[] lane;
  private final @Nullable LastCall last;

  /** {@code lane} and {@code last} are this thread's own. */
  Shortcut(Cluster cluster, Route route, int partitions, long[] lane, @Nullable LastCall last) {
    super(cluster);
    this.topic = route.topic;
    this.route = route;
    this.partitions = partitions;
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
    int partition = route.byRule(key, keyBytes, partitions);
    if (last != null) {
      if (last.repeated(topic, keyBytes, valueBytes) >= 0) {
        return partition;
      }
      last.remember(topic, keyBytes, valueBytes, partition);
    }
    lane[partition]++;
    return partition;
  }
}

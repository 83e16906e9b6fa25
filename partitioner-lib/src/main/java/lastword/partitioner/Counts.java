package lastword.partitioner;

import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/**
 * Exact records per partition. An atomic add costs as much as hashing a short key, so a thread
 * counts in a lane that only it writes. One whose lane is taken uses the shared, atomic counts.
 */
final class Counts {
  private static final int LANES = 16;

  private final @Nullable Lane[] lanes = new Lane[LANES];
  private final AtomicLongArray shared;

  /** From before the topic grew. A thread with older metadata may still add to it. */
  private final @Nullable Counts earlier;

  Counts(int partitions, @Nullable Counts earlier) {
    this.shared = new AtomicLongArray(partitions);
    this.earlier = earlier;
  }

  Counts grownTo(int partitions) {
    return partitions <= shared.length() ? this : new Counts(partitions, this);
  }

  void add(int partition) {
    long[] lane = lane();
    if (lane == null) {
      shared.incrementAndGet(partition);
    } else {
      lane[partition]++;
    }
  }

  /** This thread's own counts, unless another has taken their place. */
  long @Nullable [] lane() {
    long thread = Thread.currentThread().getId();
    int index = (int) thread & (LANES - 1);
    Lane lane = lanes[index];
    if (lane == null) {
      lane = claim(index, thread);
    }
    return lane.owner == thread ? lane.counts : null;
  }

  private synchronized Lane claim(int index, long thread) {
    Lane lane = lanes[index];
    if (lane == null) {
      lane = new Lane(thread, shared.length());
      lanes[index] = lane;
    }
    return lane;
  }

  /** It may lack the last few records of a thread that is sending. */
  synchronized long of(int partition) {
    if (partition >= shared.length()) {
      return 0;
    }
    long sum = shared.get(partition) + (earlier == null ? 0 : earlier.of(partition));
    for (Lane lane : lanes) {
      sum += lane == null ? 0 : lane.counts[partition];
    }
    return sum;
  }

  int size() {
    return shared.length();
  }

  private static final class Lane {
    final long owner;
    final long[] counts;

    Lane(long owner, int partitions) {
      this.owner = owner;
      this.counts = new long[partitions];
    }
  }
}

package lastword.sink.lane;

import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;

/** One task's lanes, the memory that they share, and the bell between its two threads. */
public final class Inbox implements AutoCloseable {
  private static final AtomicInteger TASKS = new AtomicInteger();

  private final Map<TopicPartition, Lane> lanes = new ConcurrentHashMap<>();
  private final Semaphore forWriter = new Semaphore(0);
  private final Semaphore forTask = new Semaphore(0);
  private final AtomicLong polls = new AtomicLong();

  /** Counts this task among those that share the heap, until it is closed. */
  public void takeShare() {
    TASKS.incrementAndGet();
  }

  public Collection<Lane> lanes() {
    return lanes.values();
  }

  public boolean isAssigned(Lane lane) {
    return lane.equals(lanes.get(lane.partition));
  }

  Map<TopicPartition, Lane> byPartition() {
    return lanes;
  }

  /** The bytes that may wait. Blocked lanes have as many again. A worker's tasks share its heap. */
  public long budget() {
    long share = Runtime.getRuntime().maxMemory() / 6 / Math.max(1, TASKS.get());
    return Math.max(4 << 20, Math.min(share, 64 << 20));
  }

  boolean isFull() {
    return lanes().stream().filter(lane -> !lane.isBlocked()).mapToLong(Lane::bytes).sum()
        > budget();
  }

  long blockedShare() {
    return budget() / Math.max(1, lanes().stream().filter(Lane::isBlocked).count());
  }

  /** Keeps the blocked lanes within their budget. */
  public void trimBlocked() {
    long share = blockedShare();
    lanes().stream().filter(Lane::isBlocked).forEach(lane -> lane.trim(share));
  }

  /** How often Connect has polled, which it must do to learn that a partition has moved. */
  public long polls() {
    return polls.get();
  }

  void polled() {
    polls.incrementAndGet();
  }

  public void wakeWriter() {
    forWriter.release();
  }

  public void wakeTask() {
    forTask.release();
  }

  public void awaitWork(long millis) throws InterruptedException {
    await(forWriter, millis);
  }

  void awaitRoom(long millis) throws InterruptedException {
    await(forTask, millis);
  }

  private static void await(Semaphore bell, long millis) throws InterruptedException {
    if (bell.tryAcquire(millis, TimeUnit.MILLISECONDS)) {
      bell.drainPermits();
    }
  }

  @Override
  public void close() {
    TASKS.decrementAndGet();
  }
}

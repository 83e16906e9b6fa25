package lastword.source.stream;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * Passes values from one thread to another in batches, and is bounded in bytes. The giver asks for
 * room first and never blocks, because it has a connection to keep alive.
 */
public final class Handoff<T> {
  private final long capacity;
  private final Doorbell giver;
  private List<T> items = new ArrayList<>();
  private volatile long bytes;
  private @Nullable Throwable failure;

  /** {@code giver} is rung when there is room again. */
  public Handoff(long capacity, Doorbell giver) {
    this.capacity = capacity;
    this.giver = giver;
  }

  public boolean hasRoom() {
    return bytes < capacity;
  }

  public synchronized void give(List<T> more, long weight) {
    items.addAll(more);
    bytes = bytes + weight;
    notifyAll();
  }

  /** Tells the taker that nothing more will come, and why. */
  public synchronized void fail(Throwable cause) {
    failure = cause;
    notifyAll();
  }

  /**
   * Takes all that there is, waiting up to {@code millis} if there is nothing.
   *
   * @throws ExecutionException with the giver's failure
   */
  @SuppressWarnings("WaitNotInLoop") // An early return is as good as a timeout.
  public synchronized List<T> take(long millis) throws InterruptedException, ExecutionException {
    if (items.isEmpty() && failure == null && millis > 0) {
      wait(millis);
    }
    if (items.isEmpty()) {
      if (failure != null) {
        throw new ExecutionException(failure);
      }
      return List.of();
    }
    List<T> taken = items;
    items = new ArrayList<>();
    boolean wasFull = !hasRoom();
    bytes = 0;
    if (wasFull) {
      giver.ring();
    }
    return taken;
  }
}

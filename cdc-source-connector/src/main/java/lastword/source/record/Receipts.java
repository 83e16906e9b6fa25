package lastword.source.record;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import lastword.source.stream.Doorbell;

/** Tells the engine when Kafka has acknowledged everything sent before some moment. */
final class Receipts {
  /** The records sent between two such moments. */
  final class Tally {
    private final AtomicLong open = new AtomicLong();
    private volatile boolean awaited;
    private boolean settled;

    /** Called on Connect's threads. */
    void acknowledge() {
      if (open.decrementAndGet() == 0 && awaited) {
        bell.ring();
      }
    }
  }

  private final Doorbell bell;
  private final Deque<Tally> closed = new ArrayDeque<>();
  private Tally current = new Tally();

  Receipts(Doorbell bell) {
    this.bell = bell;
  }

  Tally expect() {
    current.open.incrementAndGet();
    return current;
  }

  BooleanSupplier allSoFar() {
    Tally last = current;
    last.awaited = true;
    closed.add(last);
    current = new Tally();
    return () -> {
      while (!closed.isEmpty() && closed.getFirst().open.get() == 0) {
        closed.removeFirst().settled = true;
      }
      return last.settled;
    };
  }
}

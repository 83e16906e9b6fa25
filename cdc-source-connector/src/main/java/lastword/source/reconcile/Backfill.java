package lastword.source.reconcile;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import lastword.postgres.CrashPoint;
import org.jspecify.annotations.Nullable;

/** Reads a table range by range, a little ahead of what has been sent. */
final class Backfill {
  private static final int AHEAD = 2;

  private final Reads reads;
  private final Windows windows;
  private final Output output;
  private final Deque<Window> ranges = new ArrayDeque<>();
  private @Nullable List<String> cursor;
  private boolean done;

  Backfill(Reads reads, Windows windows, Output output, @Nullable List<String> cursor) {
    this.reads = reads;
    this.windows = windows;
    this.output = output;
    this.cursor = cursor;
  }

  /** Sends at most one range, and asks for the next if {@code mayRead}. */
  void step(long streamed, boolean mayRead) {
    if (ranges.stream().anyMatch(Window::isVoid)) {
      ranges.forEach(windows::close);
      ranges.clear();
    }
    Read ready = ranges.isEmpty() ? null : ranges.getFirst().release(streamed);
    if (ready != null) {
      CrashPoint.SOURCE_BEFORE_CHUNK.pass();
      ready.rows().forEach(output::put);
      CrashPoint.SOURCE_AFTER_CHUNK.pass();
      cursor = ready.next();
      done = cursor == null;
      windows.close(ranges.removeFirst());
    }
    if (!mayRead || done || ranges.size() >= AHEAD) {
      return;
    }
    Read last = ranges.isEmpty() ? null : ranges.getLast().read();
    if (ranges.isEmpty() || (last != null && last.next() != null)) {
      ranges.add(windows.open(reads.range(last == null ? cursor : last.next())));
    }
  }

  @Nullable List<String> cursor() {
    return cursor;
  }

  boolean done() {
    return done;
  }
}

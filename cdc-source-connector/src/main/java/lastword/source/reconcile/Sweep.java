package lastword.source.reconcile;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import lastword.compaction.Key;
import lastword.postgres.CrashPoint;
import org.jspecify.annotations.Nullable;

/** Sends a tombstone for each suspect that the table turns out not to have. */
final class Sweep implements AutoCloseable {
  private final Reads reads;
  private final Windows windows;
  private final Output output;
  private final Owed owed;
  private final CompletableFuture<Reads.Suspects> suspects;
  private List<Key> batch = List.of();
  private @Nullable Window window;

  Sweep(Reads reads, Windows windows, Output output, Owed owed, Reads.Mark mark) {
    this.reads = reads;
    this.windows = windows;
    this.output = output;
    this.owed = owed;
    this.suspects = mark.suspects();
  }

  /** Returns true when it is done. */
  boolean step(long streamed) {
    if (!suspects.isDone()) {
      return false;
    }
    if (window != null) {
      Read read = window.release(streamed);
      if (read != null) {
        // To a copy 1.0 and 1.00 are one row, so the row goes out again behind the tombstone.
        read.rows().keySet().forEach(key -> owed.add(key, output));
        read.absent().forEach(output::delete);
        CrashPoint.SOURCE_DURING_SWEEP.pass();
        batch = List.of();
      } else if (!window.isVoid()) {
        return false;
      }
      windows.close(window);
    }
    if (batch.isEmpty()) {
      batch = Answers.of(suspects).next();
    }
    window = batch.isEmpty() ? null : windows.open(reads.absent(batch));
    return window == null;
  }

  @Override
  public void close() {
    if (!suspects.cancel(true) && !suspects.isCompletedExceptionally()) {
      suspects.join().close();
    }
  }
}

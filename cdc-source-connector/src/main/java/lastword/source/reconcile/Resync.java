package lastword.source.reconcile;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import lastword.postgres.CrashPoint;
import org.jspecify.annotations.Nullable;

/**
 * Does what a {@link Progress} still needs, in the order that makes it sound. It can be dropped at
 * any moment and made again from its progress.
 */
final class Resync implements AutoCloseable {
  /** What it is doing or waiting for. */
  enum Stage {
    /** The stream passes whatever made this necessary, so that no stale key can follow the mark. */
    PASSING,
    /** Kafka gets all that was sent, and the topic's end is noted. */
    MARKING,
    BACKFILL,
    SWEEP,
    /** Kafka gets all that was sent. */
    ENDING,
    DONE
  }

  private final Reads reads;
  private final Windows windows;
  private final Output output;
  private final Owed owed;
  private final Future<Long> marker;
  private final Backfill backfill;
  private Progress progress;
  private Stage stage = Stage.PASSING;
  private BooleanSupplier acknowledged = () -> true;
  private @Nullable Future<Optional<Reads.Mark>> mark;
  private @Nullable Sweep sweep;

  Resync(Reads reads, Windows windows, Output output, Owed owed, Progress progress) {
    this.reads = reads;
    this.windows = windows;
    this.output = output;
    this.owed = owed;
    this.progress = progress;
    // Rows that an open writer wrote before the table was published will never be streamed.
    marker = reads.marker(progress.backfill() && progress.cursor() == null);
    backfill = new Backfill(reads, windows, output, progress.cursor());
  }

  /** With {@code turn} it may start the heavy work: reading ranges, or scanning the topic. */
  void step(long streamed, boolean turn) {
    if (stage == Stage.PASSING && marker.isDone() && streamed >= Answers.of(marker)) {
      enter(progress.sweep() ? Stage.MARKING : Stage.BACKFILL);
    }
    if (stage == Stage.MARKING && acknowledged.getAsBoolean()) {
      mark = mark == null ? reads.mark() : mark;
      if (mark.isDone()) {
        progress = progress.withSweep(Answers.of(mark).isPresent());
        enter(Stage.BACKFILL);
      }
    }
    if (stage == Stage.BACKFILL) {
      if (progress.backfill()) {
        backfill.step(streamed, turn);
        progress = new Progress(!backfill.done(), backfill.cursor(), progress.sweep());
      }
      if (!progress.backfill()) {
        enter(progress.sweep() ? Stage.SWEEP : Stage.ENDING);
      }
    }
    if (stage == Stage.SWEEP && sweep == null && turn && acknowledged.getAsBoolean()) {
      CrashPoint.SOURCE_BEFORE_SWEEP.pass();
      sweep =
          new Sweep(reads, windows, output, owed, Answers.of(requireNonNull(mark)).orElseThrow());
    }
    if (stage == Stage.SWEEP && sweep != null && sweep.step(streamed)) {
      progress = Progress.NONE;
      CrashPoint.SOURCE_AFTER_SWEEP.pass();
      enter(Stage.ENDING);
    }
    if (stage == Stage.ENDING && acknowledged.getAsBoolean()) {
      stage = Stage.DONE;
    }
  }

  private void enter(Stage next) {
    stage = next;
    acknowledged = output.acknowledged();
  }

  Stage stage() {
    return stage;
  }

  Progress progress() {
    return progress;
  }

  @Override
  public void close() {
    marker.cancel(false);
    if (sweep != null) {
      sweep.close();
    }
  }
}

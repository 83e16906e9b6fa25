package lastword.source.engine;

import java.sql.SQLException;
import java.time.Duration;
import lastword.postgres.Refusal;
import lastword.source.config.BadSetting;
import lastword.source.config.Settings;
import lastword.source.server.Slot;
import org.jspecify.annotations.Nullable;

/** What earlier connections have shown, for the next one to act on. */
final class Setbacks {
  private static final Duration TABLE_PATIENCE = Duration.ofMinutes(1);
  private static final long UNKNOWN = Long.MAX_VALUE;

  private long sentByOthers = UNKNOWN;
  private @Nullable Long unfitSince;
  private boolean undecodable;
  private boolean diverged;
  private int slotReader;
  private long slotReaderSince;

  void note(Throwable failure) {
    undecodable |= Stops.publicationMissing(failure);
    diverged |= failure instanceof Replay.Diverged;
  }

  /** A connection has got as far as streaming, from a log that ended at {@code logEnd}. */
  void clear(long logEnd) {
    sentByOthers = Math.min(sentByOthers, logEnd);
    unfitSince = null;
    undecodable = false;
    diverged = false;
    slotReader = 0;
  }

  /**
   * Whether to wait for a table that has become unfit under a running task. A migration or a
   * restore makes a table first, and gives it its key and its grants in later transactions.
   */
  boolean waitsForTable(Throwable failure, long nanoTime) {
    boolean streamed = sentByOthers != UNKNOWN;
    if (!(streamed && failure instanceof BadSetting bad && bad.setting().equals(Settings.TABLES))) {
      return false;
    }
    unfitSince = unfitSince == null ? nanoTime : unfitSince;
    return nanoTime - unfitSince < TABLE_PATIENCE.toNanos();
  }

  /** No earlier task has sent a commit that lies beyond this position. */
  long sentByOthers() {
    return sentByOthers;
  }

  /** Whether the slot has changes from a time when there was no publication. */
  boolean undecodable() {
    return undecodable;
  }

  boolean diverged() {
    return diverged;
  }

  /** Waits out a dead task's connection, which Postgres ends in time, but not a live rival. */
  void requireFree(String name, Slot slot) throws SQLException {
    if (slot.reader() == 0) {
      return;
    }
    // A slot has no position while it is being made, which can take any time.
    if (slot.reader() != slotReader || slot.confirmed() == 0) {
      slotReader = slot.reader();
      slotReaderSince = System.nanoTime();
    }
    String found = "%s is in use by Postgres process %d".formatted(name, slot.reader());
    if (System.nanoTime() - slotReaderSince
        > slot.senderTimeout().multipliedBy(2).plusSeconds(5).toNanos()) {
      throw new Refusal(
          "Slot "
              + found
              + ". Stop that reader and restart the task, or choose another slot.name.");
    }
    throw new SQLException("slot " + found, "55006");
  }
}

package lastword.compaction;

import org.jspecify.annotations.Nullable;

/**
 * How far one partition is applied, and whether what is read next still continues it.
 *
 * <p>Two things break the thread. A tombstone may have been purged unread: that takes offsets that
 * are missing, at a time when {@link Staleness} has run out. Or the log was cut back and written
 * again, which shows when the last applied record is read once more after each new start.
 */
final class Cursor {
  /** What was applied can no longer be brought up to date. The message says why. */
  static final class Broken extends RuntimeException {
    private static final long serialVersionUID = 1;

    Broken(String cause) {
      super(cause, null, false, false);
    }
  }

  /** {@code lastOffset} is -1 while no record is applied. */
  record Stored(long next, long trustedAt, long lastOffset, long lastChecksum) {}

  private final int partition;
  private final Staleness staleness;
  private long next;
  private long lastOffset;
  private long storedChecksum;
  private byte @Nullable [] last;
  private long knownEnd;
  private long skippedAt;
  private long firstPollAt = -1;

  /** Where the consumer is: before {@link #next} while the last record is being read again. */
  private long reading = -1;

  Cursor(int partition, Stored stored) {
    this.partition = partition;
    staleness = new Staleness(stored.trustedAt());
    next = stored.next();
    knownEnd = next;
    lastOffset = stored.lastOffset();
    storedChecksum = stored.lastChecksum();
  }

  /** Returns the offset from which to read. */
  long resume(long start) {
    if (lastOffset < 0) {
      next = Math.max(next, start);
    }
    reading = lastOffset >= start ? lastOffset : next;
    return reading;
  }

  void note(long askedAt, long end) {
    if (end < knownEnd) {
      throw rewritten();
    }
    knownEnd = end;
    staleness.note(askedAt, end);
  }

  /** Returns whether the entry is new. {@code now} must have been read after it was fetched. */
  boolean accept(byte[] entry, long now, long retention) {
    long offset = Entry.offset(entry);
    if (offset < next) {
      if (offset != lastOffset || Entry.checksum(entry) != lastChecksum()) {
        throw rewritten();
      }
      return false;
    }
    skipTo(offset, now, retention);
    firstPollAt = lastOffset < 0 ? now : firstPollAt;
    next = offset + 1;
    last = entry;
    lastOffset = offset;
    return true;
  }

  /** The consumer has handed over all records before this position. */
  void reached(long position, long now, long retention) {
    skipTo(position, now, retention);
    reading = position;
    staleness.applied(position);
  }

  private void skipTo(long offset, long now, long retention) {
    if (offset <= next) {
      return;
    }
    // One fetch is one look at the log, so nothing is purged between its records.
    if (lastOffset >= 0 && now != firstPollAt && staleness.millisLeft(now, retention) < 0) {
      throw new Broken(
          "partition %d was last up to date %d ms ago, and with delete.retention.ms=%d a delete may have been purged unread"
              .formatted(partition, now - staleness.trustedAt(), retention));
    }
    next = offset;
    skippedAt = now;
  }

  long skippedAt() {
    return skippedAt;
  }

  long position() {
    return reading;
  }

  Stored stored() {
    return new Stored(next, staleness.trustedAt(), lastOffset, lastChecksum());
  }

  private long lastChecksum() {
    return last == null ? storedChecksum : Entry.checksum(last);
  }

  private Broken rewritten() {
    return new Broken("partition " + partition + " has lost records that it once had");
  }
}

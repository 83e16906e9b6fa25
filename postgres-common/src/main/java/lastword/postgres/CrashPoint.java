package lastword.postgres;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The moments at which one party has something that the next does not have yet. A JVM that was
 * started with {@code -Dlastword.crash.folder=DIR} halts at a point if DIR has a file of its name.
 * In any other, the folder is a constant null and the calls compile to nothing.
 */
public enum CrashPoint {
  /** The topics exist, and the catalog may not know them. */
  SOURCE_BEFORE_CATALOG_WRITE,
  /** The catalog has an entry that the stored offset does not reflect. */
  SOURCE_AFTER_CATALOG_WRITE,
  /** Postgres has a new slot, and no offset names it. */
  SOURCE_SLOT_CREATED,
  /** A range of rows is read and reconciled, and none is sent. */
  SOURCE_BEFORE_CHUNK,
  /** Its rows are on their way, and the cursor has not moved. */
  SOURCE_AFTER_CHUNK,
  /** Rows whose TOAST values the stream lacked are read, and later changes may have gone ahead. */
  SOURCE_BEFORE_OWED_ROWS,
  /** The backfill is over, and no key has been looked for in the table. */
  SOURCE_BEFORE_SWEEP,
  /** A batch of tombstones is on its way, and the sweep is still due. */
  SOURCE_DURING_SWEEP,
  /** The sweep is no longer due, and Kafka may lack its tombstones. */
  SOURCE_AFTER_SWEEP,
  /** Kafka has a record. Only under exactly-once has Connect stored its offset. */
  SOURCE_RECORD_ACKNOWLEDGED,
  /** Connect has stored an offset, and the slot has not been told. */
  SOURCE_OFFSET_STORED,
  /** The epochs are raised, and the consumer has not moved to the stored offsets. */
  SINK_PARTITIONS_CLAIMED,
  /** A table is made or fitted, for a record or the catalog, and nothing is applied since. */
  SINK_TABLE_CHANGED,
  /** Rows and offsets are written, and not committed. */
  SINK_BEFORE_COMMIT,
  /** The database has them, and the consumer group does not. */
  SINK_AFTER_COMMIT,
  /** The sink has read past a gap, and has deleted nothing for it. */
  SINK_BEFORE_SWEEP,
  /** The leftover rows are deleted, and that is not committed. */
  SINK_DURING_SWEEP,
  /** That is committed, and the offsets still say that a sweep is owed. */
  SINK_AFTER_SWEEP;

  private static final @Nullable String FOLDER = System.getProperty("lastword.crash.folder");
  private static final Map<CrashPoint, Integer> PASSES = new ConcurrentHashMap<>();

  public void pass() {
    if (FOLDER != null) {
      haltIfArmed(Path.of(FOLDER, name()));
    }
  }

  /**
   * The file holds two numbers: how often the point is passed first, and for how many milliseconds
   * the other threads go on, which lets them store what this one has handed over too early. It is
   * renamed, so that it serves once.
   */
  private void haltIfArmed(Path armed) {
    if (!Files.exists(armed)) {
      return;
    }
    long millis;
    try (Scanner order = new Scanner(armed, StandardCharsets.UTF_8)) {
      if (PASSES.merge(this, 1, Integer::sum) <= order.nextInt()) {
        return;
      }
      millis = order.nextLong();
      Files.move(armed, armed.resolveSibling(name() + ".reached"), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException takenByAnother) {
      return;
    }
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    while (end - System.nanoTime() > 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
    Runtime.getRuntime().halt(137);
  }
}

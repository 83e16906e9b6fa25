package lastword.sink.write;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.sink.decode.BadRecord;
import lastword.sink.decode.Cell;
import lastword.sink.decode.Change;
import lastword.sink.decode.RowKey;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import lastword.sink.state.Link;
import org.jdbi.v3.core.Handle;

/** Applies changes, each of another key, to one table. */
final class TableWriter {
  /** Below this, COPY saves less than its savepoint costs. */
  private static final int MIN_COPY_ROWS = 200;

  private static final int MAX_COPY_REST = 256;

  final Layout layout;
  private final Statements sql;
  private final List<Slot> supplied;
  private final int[] suppliedIndexes;
  private int copyRest;
  private int nextCopyRest = 2;

  TableWriter(Layout layout) {
    this.layout = layout;
    this.sql = new Statements(layout);
    this.supplied = layout.suppliedSlots();
    this.suppliedIndexes = supplied.stream().mapToInt(Slot::index).toArray();
  }

  /** Throws if two of the keys are one row, since their order then matters. */
  void requireDistinct(Handle tx, List<RowKey> keys) throws SQLException {
    if (keys.size() > 1 && !keys.stream().allMatch(RowKey::isCanonical)) {
      Rows rows = Rows.ofKeys(layout, keys);
      if (rows.execute(tx.getConnection(), sql.countDistinct(rows)) < keys.size()) {
        throw Batch.needsOrder();
      }
    }
  }

  long delete(Handle tx, List<RowKey> keys) throws SQLException {
    Rows rows = Rows.ofKeys(layout, keys);
    return keys.isEmpty()
        ? 0
        : Cascades.guard(
            tx, layout.table, guarded -> rows.execute(guarded.getConnection(), sql.delete(rows)));
  }

  void put(Handle tx, List<Change.Put> puts) throws SQLException {
    Map<BitSet, List<Change.Put>> groups = new LinkedHashMap<>();
    BitSet pattern = new BitSet();
    List<Change.Put> alike = null;
    for (Change.Put put : puts) {
      if (changePattern(pattern, put) || alike == null) {
        alike = groups.computeIfAbsent((BitSet) pattern.clone(), fresh -> new ArrayList<>());
      }
      alike.add(put);
    }
    for (List<Change.Put> group : groups.values()) {
      putAlike(tx, group);
    }
  }

  /**
   * Rows share a statement if they lack the same columns, in the same way. Returns whether this one
   * differs from the last.
   */
  private boolean changePattern(BitSet pattern, Change.Put put) {
    boolean changed = false;
    for (int column : suppliedIndexes) {
      byte[] cell = put.cells()[column];
      if (pattern.get(2 * column) != Cell.isAbsent(cell)
          || pattern.get(2 * column + 1) != Cell.isUnchanged(cell)) {
        pattern.set(2 * column, Cell.isAbsent(cell));
        pattern.set(2 * column + 1, Cell.isUnchanged(cell));
        changed = true;
      }
    }
    return changed;
  }

  private void putAlike(Handle tx, List<Change.Put> puts) throws SQLException {
    Change.Put sample = puts.get(0);
    List<Slot> unchanged =
        supplied.stream().filter(slot -> Cell.isUnchanged(sample.cells()[slot.index()])).toList();
    List<Slot> present =
        supplied.stream()
            .filter(
                slot -> !unchanged.contains(slot) && !Cell.isAbsent(sample.cells()[slot.index()]))
            .toList();
    Rows rows = Rows.of(present, puts);
    requireSameIdentities(tx, rows, present);
    if (!unchanged.isEmpty()) {
      if (rows.execute(tx.getConnection(), sql.updateAndCountMissing(rows, sample)) > 0) {
        throw BadRecord.of(
            unchanged.get(0),
            "Debezium marks the value as unavailable, and the table has no earlier one. Give the"
                + " source table REPLICA IDENTITY FULL, and snapshot it again");
      }
    } else if (!sql.isPlain()) {
      rows.execute(tx.getConnection(), sql.updateThenInsert(rows, sample));
    } else if (puts.size() < MIN_COPY_ROWS || !copied(tx, rows)) {
      rows.insert(tx.getConnection(), sql.upsert(rows));
    }
  }

  /** COPY works only while every key is new. Each time that it fails, it rests for longer. */
  private boolean copied(Handle tx, Rows rows) throws SQLException {
    if (copyRest > 0) {
      copyRest--;
      return false;
    }
    boolean copied =
        Link.attempt(
                tx,
                attempt -> {
                  rows.copyInto(attempt.getConnection(), layout.table.name());
                  return true;
                })
            == null;
    copyRest = copied ? 0 : nextCopyRest;
    nextCopyRest = copied ? 2 : Math.min(nextCopyRest * 4, MAX_COPY_REST);
    return copied;
  }

  private void requireSameIdentities(Handle tx, Rows rows, List<Slot> present) throws SQLException {
    for (Slot slot : present) {
      if (slot.alwaysIdentity()
          && !layout.keySlots.contains(slot)
          && rows.execute(tx.getConnection(), sql.countOtherIdentity(rows, slot)) > 0) {
        throw new Refusal(
            "Topic %s changes %s of a row in %s, which Postgres forbids for an identity that is GENERATED ALWAYS. Run: alter table %s alter %s set generated by default; or list the field in fields.exclude."
                .formatted(
                    layout.route.origin(),
                    Sql.display(slot.name()),
                    layout.table.name(),
                    layout.table.name(),
                    Sql.display(slot.name())));
      }
    }
  }
}

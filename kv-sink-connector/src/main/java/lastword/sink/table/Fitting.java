package lastword.sink.table;

import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.sink.decode.BadRecord;
import lastword.sink.decode.Wanted;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import lastword.sink.shape.Target;
import lastword.sink.shape.Targets;
import lastword.sink.state.Binding;
import org.jdbi.v3.core.Handle;

/** Makes one table's columns fit what a topic needs, and notes which of them the topic supplies. */
final class Fitting {
  /**
   * Records with ever new field names must not grow a table without end. A source's columns are
   * exempt.
   */
  private static final int MAX_COLUMNS = 500;

  final Set<String> supplied;
  private final Handle tx;
  private final Ddl ddl;
  private final Binding binding;
  private final boolean evolves;
  private Target table;
  private boolean lostAColumn;

  Fitting(Handle tx, Ddl ddl, Binding binding, boolean evolves) {
    this.tx = tx;
    this.ddl = ddl;
    this.binding = binding;
    this.evolves = evolves;
    this.supplied = new HashSet<>(binding.columns());
    this.table = Targets.read(tx, binding.relation());
  }

  Target table() {
    return table;
  }

  /** Whether a column that the topic had filled was dropped, and is back empty. */
  boolean lostAColumn() {
    return lostAColumn;
  }

  /** Columns that the table lacks and may not get are left for the first record that has them. */
  void toCatalog(List<Wanted> columns) throws SQLException {
    Set<String> names = columns.stream().map(Wanted::name).collect(toSet());
    boolean changed = false;
    for (Wanted wanted : columns) {
      Slot slot = table.find(wanted.name());
      if (slot != null && (slot.name().equals(wanted.name()) || !names.contains(slot.name()))) {
        supplied.add(slot.name());
        if (!evolves && ddl.roundsInSilence(tx, slot, wanted)) {
          throw new Refusal(
              "Column %s of %s is %s, and would round the source's %s. Widen it, or set auto.evolve=true."
                  .formatted(
                      Sql.display(slot.name()), table.name(), slot.declared(), wanted.fallback()));
        }
        changed |=
            evolves
                && wanted.declared()
                && !slot.generated()
                && ddl.widen(tx, table, slot, wanted, binding.created());
      } else if (evolves) {
        changed |= add(wanted);
      }
    }
    reread(changed);
  }

  /** {@code layout} is the one that the record did not fit. */
  void toRecord(List<Wanted> columns, Layout layout) throws SQLException {
    List<Wanted> missing = new ArrayList<>();
    boolean changed = false;
    for (Wanted wanted : columns) {
      Slot slot = layout.slot(wanted.name());
      if (slot != null) {
        supplied.add(slot.name());
        changed |=
            evolves
                && layout.entry == null
                && statesItsSize(wanted)
                && !slot.generated()
                && ddl.widen(tx, table, slot, wanted, false);
      } else if (!layout.isObsolete(wanted.name()) && (wanted.type() != null || !evolves)) {
        missing.add(wanted);
      }
    }
    requireNoEnvelope(missing);
    if (!missing.isEmpty() && !evolves) {
      throw new Refusal(
          "Topic %s has the field %s, and table %s has no such column. Add the column, list the field in fields.exclude, or set auto.evolve=true."
              .formatted(
                  binding.route().origin(), Sql.display(missing.get(0).name()), table.name()));
    }
    if (!missing.isEmpty()) {
      requireRoom(table.slots().size() + missing.size());
    }
    for (Wanted wanted : missing) {
      changed |= add(wanted);
    }
    reread(changed);
  }

  /** A Connect schema has no length for a string, nor precision for a decimal. */
  private static boolean statesItsSize(Wanted wanted) {
    return wanted.declared() && !String.valueOf(wanted.type()).matches("(text|numeric)(\\[])?");
  }

  void cure(Wanted cure) throws SQLException {
    ddl.cure(tx, table, cure);
    reread(true);
  }

  static void requireRoom(int columns) {
    if (columns > MAX_COLUMNS) {
      throw new BadRecord(
          "its fields would give the table %d columns, and the sink adds none past %d. Set fields.include, or value.format=raw"
              .formatted(columns, MAX_COLUMNS));
    }
  }

  static void requireNoEnvelope(List<Wanted> columns) {
    if (columns.stream()
        .filter(column -> !column.declared())
        .map(Wanted::name)
        .collect(toSet())
        .containsAll(Set.of("op", "after", "source", "ts_ms"))) {
      throw new Refusal(
          "The records are Debezium's envelopes, and no rows. Set value.format=debezium.");
    }
  }

  private boolean add(Wanted wanted) throws SQLException {
    ddl.add(tx, table, wanted);
    lostAColumn |= !supplied.add(wanted.name());
    return true;
  }

  private void reread(boolean changed) {
    table = changed ? Targets.read(tx, table.oid()) : table;
  }
}

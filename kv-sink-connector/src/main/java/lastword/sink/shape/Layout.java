package lastword.sink.shape;

import static java.util.stream.Collectors.toSet;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lastword.compaction.catalog.CatalogEntry;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * How one route's fields go to one table's columns. Any change makes a new one. Safe for any
 * thread.
 */
public final class Layout {
  private static final int MAX_REMEMBERED = 4096;

  public final Route route;
  public final Target table;
  public final Target.UniqueKey key;
  public final List<Slot> keySlots;

  /** Whether the sink may add and widen columns. */
  public final boolean evolves;

  /** What the topic's source says of it, if it has one and the records arrive as it wrote them. */
  public final @Nullable CatalogEntry entry;

  /** Whether no record has yet been found to fit. */
  public final boolean untried;

  /** The columns that get their default, and not NULL, from a record that lacks them. */
  public final List<Slot> defaulted;

  private final BitSet supplied = new BitSet();
  private final Set<String> sourceColumns = new HashSet<>();
  private final Map<String, Slot> byField = new ConcurrentHashMap<>();
  private final Set<Schema> fitting = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Schema lastFitting;

  public Layout(
      Route route,
      Target table,
      Target.UniqueKey key,
      Set<String> suppliedColumns,
      boolean evolves,
      @Nullable CatalogEntry entry) {
    this.route = route;
    this.table = table;
    this.key = key;
    this.keySlots = key.parts().stream().map(Target.KeyPart::slot).toList();
    this.evolves = evolves;
    this.entry = entry;
    this.untried = suppliedColumns.isEmpty();
    for (Slot slot : table.slots()) {
      supplied.set(
          slot.index(),
          keySlots.contains(slot) || (suppliedColumns.contains(slot.name()) && !slot.generated()));
    }
    if (entry != null) {
      entry.columns().forEach(column -> sourceColumns.add(column.name()));
    }
    // In a source's records a missing field means NULL.
    defaulted =
        table.slots().stream()
            .filter(
                slot ->
                    slot.hasDefault() && (slot.notNull() || !sourceColumns.contains(slot.name())))
            .toList();
  }

  /**
   * The column for a field. Of two source columns that differ in case, neither takes the other's.
   */
  public @Nullable Slot slot(String field) {
    Slot slot = byField.get(field);
    if (slot == null) {
      slot = table.find(field);
      if (slot == null || (!slot.name().equals(field) && sourceColumns.contains(slot.name()))) {
        return null;
      }
      if (byField.size() < MAX_REMEMBERED) {
        byField.put(field, slot);
      }
    }
    return slot;
  }

  /** Whether the column is the topic's: a record that lacks it sets it back to its default. */
  public boolean isSupplied(Slot slot) {
    return supplied.get(slot.index());
  }

  public List<Slot> suppliedSlots() {
    return table.slots().stream().filter(this::isSupplied).toList();
  }

  /** Whether this is a column that the source no longer has, so that a later record drops it. */
  public boolean isObsolete(String field) {
    return entry != null && !sourceColumns.contains(field);
  }

  /** Whether the columns have been compared with this schema's fields. */
  public boolean fits(Schema schema) {
    if (entry != null || Objects.equals(schema, lastFitting)) {
      return true;
    }
    boolean fits = fitting.contains(schema);
    lastFitting = fits ? schema : null;
    return fits;
  }

  public void fitted(Schema schema) {
    if (fitting.size() >= MAX_REMEMBERED) {
      fitting.clear();
    }
    fitting.add(schema);
  }

  /** The same, as if the topic supplied every column. */
  public Layout withEveryColumn() {
    return new Layout(
        route, table, key, table.slots().stream().map(Slot::name).collect(toSet()), evolves, entry);
  }

  /** Whether a record would be read and written in the same way under both. */
  public boolean isLike(Layout other) {
    return table.equals(other.table)
        && key.equals(other.key)
        && supplied.equals(other.supplied)
        && untried == other.untried
        && evolves == other.evolves
        && Objects.equals(entry, other.entry);
  }
}

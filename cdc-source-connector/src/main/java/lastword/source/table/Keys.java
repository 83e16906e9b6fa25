package lastword.source.table;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lastword.compaction.Key;
import lastword.compaction.catalog.CatalogEntry;
import lastword.partitioner.KeyRule;
import lastword.postgres.json.Bytes;
import lastword.postgres.json.KeyCodec;
import lastword.postgres.json.KeyFormat;
import lastword.postgres.json.Tuple;
import lastword.postgres.shape.Column;
import org.jspecify.annotations.Nullable;

/** One table's keys: their bytes and their partitions. Safe for any number of threads. */
public final class Keys {
  private final KeyCodec codec;
  private final KeyRule rule;
  private final int[] positions;
  private final int partitions;
  private final CatalogEntry.Keys description;

  public Keys(Layout layout, KeyFormat format, KeyRule rule, int partitions) {
    List<Column> columns = layout.table().keyColumns();
    this.codec = format.codec(columns);
    this.rule = rule;
    this.positions = layout.keyPositions();
    this.partitions = partitions;
    description =
        new CatalogEntry.Keys(
            columns.stream().map(Column::name).toList(),
            format.label(),
            codec.signature(),
            rule.label(),
            partitions);
  }

  public CatalogEntry.Keys description() {
    return description;
  }

  /** The key of a row, or null if the row lacks some of it. {@code scratch} is left empty. */
  public @Nullable Key of(Tuple row, Bytes scratch) {
    for (int position : positions) {
      if (!row.has(position)) {
        return null;
      }
    }
    codec.write(row.project(positions), scratch);
    return new Key(scratch.take());
  }

  /** The Postgres text of each key column of a row. */
  public List<String> texts(Tuple row) {
    return Arrays.stream(positions).mapToObj(row::text).toList();
  }

  /** The same from a key's bytes; empty if they are not in this format. */
  public Optional<List<String>> texts(Key key) {
    return codec.read(key.bytes());
  }

  /** Throws an IllegalArgumentException for a key that the rule cannot place. */
  public int partition(Key key) {
    byte[] placed = rule == KeyRule.MODULO ? codec.firstColumn(key.bytes()) : key.bytes();
    return rule.partition(placed, partitions);
  }

  public boolean belongsIn(Key key, int partition) {
    try {
      return partition(key) == partition;
    } catch (IllegalArgumentException unplaceable) {
      return false;
    }
  }
}

package lastword.sink.table;

import static java.util.stream.Collectors.joining;

import java.util.List;
import lastword.compaction.catalog.CatalogEntry;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Target;
import org.jspecify.annotations.Nullable;

/** Chooses the unique index by which a record's key finds its row. */
final class KeyChoice {
  private KeyChoice() {}

  static Target.UniqueKey of(Target table, @Nullable CatalogEntry entry, SinkConfig config) {
    List<String> columns =
        config.keyColumns.isEmpty() && entry != null ? entry.keys().columns() : config.keyColumns;
    if (columns.isEmpty()) {
      return table.keys().stream()
          .filter(Target.UniqueKey::primary)
          .findFirst()
          .orElseThrow(
              () ->
                  new Refusal(
                      "Table %s has no primary key. Add one, or name the columns of a unique index in key.columns."
                          .formatted(table.name())));
    }
    String list = columns.stream().map(Sql::display).collect(joining(", "));
    // A bare key fills the one key column, whatever its name.
    boolean bare =
        config.keyColumns.isEmpty() && entry != null && entry.keys().format().equals("plain");
    return table
        .keyOn(columns)
        .or(
            () ->
                table.keys().stream()
                    .filter(key -> bare && key.primary() && table.find(columns.get(0)) == null)
                    .findFirst())
        .orElseThrow(
            () ->
                new Refusal(
                    "Table %s has no unique index on the key (%s). Run: create unique index on %s (%s); or correct key.columns."
                        .formatted(table.name(), list, table.name(), list)));
  }
}

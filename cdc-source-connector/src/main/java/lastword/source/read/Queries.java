package lastword.source.read;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.StringJoiner;
import lastword.postgres.Sql;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.PgType;
import lastword.postgres.shape.TableShape;
import lastword.source.table.Layout;
import org.jspecify.annotations.Nullable;

/** The statements that read one table. COPY takes no parameters, so values go in as literals. */
final class Queries {
  private final Layout layout;
  private final TableShape table;

  Queries(Layout layout) {
    this.layout = layout;
    this.table = layout.table();
  }

  /** The lock comes before the snapshot: one from before a rewrite would see an empty table. */
  String begin() {
    // An operator that is off the search path would give way to another, with another order.
    String schemas =
        table.key().stream()
            .map(TableShape.KeyPart::operatorSchema)
            .filter(schema -> !schema.equals("pg_catalog"))
            .map(schema -> Sql.identifier(schema) + ",")
            .distinct()
            .collect(joining());
    String path =
        schemas.isEmpty()
            ? ""
            : "; select set_config('search_path', %s || current_setting('search_path'), true)"
                .formatted(Sql.literal(schemas));
    return "set transaction isolation level repeatable read, read only; lock table %s in access share mode%s"
        .formatted(table.from(), path);
  }

  /** Gives the snapshot, and no row if the table is no longer as the layout has it. */
  String snapshotIfUnchanged() {
    String stamps =
        table.columns().stream()
            .map(column -> column.number() + ":" + column.stamp())
            .collect(joining(","));
    return """
    select pg_current_snapshot()::text from pg_attribute
    where attrelid = %d and attrelid = to_regclass(%s) and attnum > 0 and not attisdropped
    having string_agg(attnum || ':' || xmin, ',' order by attnum) = '%s'
    """
        .formatted(table.oid(), Sql.literal(table.name().sql()), stamps);
  }

  String range(@Nullable List<String> after, int limit) {
    String key = key();
    String where = after == null ? "true" : "(" + key + ") > " + row(after);
    return copy(layout.columns(), where + " order by " + key + " limit " + limit);
  }

  String byKey(List<Column> columns, Collection<List<String>> keys) {
    return copy(columns, "(" + key() + ") in (" + values(keys) + ")");
  }

  /** The keys as Postgres would print them, without a look at the table. */
  String canonical(Collection<List<String>> keys) {
    return "copy (" + values(keys) + ") to stdout";
  }

  private String copy(List<Column> columns, String condition) {
    String filter = layout.membership().filter();
    return "copy (select %s from %s where %s%s) to stdout"
        .formatted(
            Column.sqlList(columns),
            table.from(),
            filter == null ? "" : "(" + filter + ") and ",
            condition);
  }

  /**
   * The key as its index compares it. Never as a domain: a constraint that was added NOT VALID
   * would refuse the keys of rows that exist.
   */
  private String key() {
    StringJoiner key = new StringJoiner(", ");
    for (TableShape.KeyPart part : table.key()) {
      PgType type = part.column().type();
      key.add(
          Sql.identifier(part.column().name())
              + (type.oid() == type.baseOid() ? "" : "::" + part.baseType())
              + (part.collation() == null ? "" : " collate " + part.collation()));
    }
    return key.toString();
  }

  private String values(Collection<List<String>> keys) {
    return keys.stream().map(this::row).collect(joining(",", "values ", ""));
  }

  private String row(List<String> key) {
    StringJoiner row = new StringJoiner(",", "(", ")");
    for (int i = 0; i < key.size(); i++) {
      row.add(Sql.literal(key.get(i)) + "::" + table.key().get(i).baseType());
    }
    return row.toString();
  }
}

package lastword.postgres.shape;

import static java.util.stream.Collectors.joining;

import java.util.List;
import lastword.postgres.Sql;

/**
 * A column of a table.
 *
 * @param number its attnum, which a rename keeps and which is never used again
 * @param declared its type as DDL would give it, qualified and with its length or precision
 * @param modifier that length or precision as atttypmod holds it
 * @param stamp the xmin of its row in pg_attribute, which any ALTER of the column changes
 * @param backfilled whether it was added with a default, which older rows have without any write
 */
public record Column(
    int number,
    String name,
    PgType type,
    String declared,
    int modifier,
    boolean generated,
    String stamp,
    boolean backfilled) {

  /** A type that every Postgres has and that holds this column's values. */
  public String fallback() {
    return Types.fallback(type, declared);
  }

  /** The quoted names, with commas between. */
  public static String sqlList(List<Column> columns) {
    return columns.stream().map(column -> Sql.identifier(column.name())).collect(joining(", "));
  }
}

package lastword.postgres.shape;

import java.util.List;
import lastword.postgres.TableName;
import org.jspecify.annotations.Nullable;

/**
 * A table as the system catalogs describe it.
 *
 * @param key the replica identity index if the table names one, else the primary key
 * @param tree the table itself, then its partitions at every level
 * @param references the tables that its foreign keys point at
 * @param obstacle why it cannot be mirrored, with the fix; null if it can
 */
public record TableShape(
    long oid,
    TableName name,
    boolean partitioned,
    List<Column> columns,
    List<KeyPart> key,
    List<Member> tree,
    List<Long> ancestors,
    List<Long> references,
    long estimatedRows,
    @Nullable String obstacle) {

  /**
   * A key column as its index sorts it.
   *
   * @param collation qualified and quoted, or null for a type that has none
   * @param operatorSchema where the comparison operators of the index live
   * @param baseType the name of its type under any domains
   */
  public record KeyPart(
      Column column, @Nullable String collation, String operatorSchema, String baseType) {}

  /**
   * The table or one of its partitions.
   *
   * @param file its relfilenode, which changes when it is rewritten or truncated
   * @param attachment for a partition, the transaction that attached it or began to detach it
   * @param identity the columns that its updates and deletes log; all of them under FULL
   */
  public record Member(
      long oid, TableName name, long file, String attachment, List<String> identity) {}

  public List<Column> keyColumns() {
    return key.stream().map(KeyPart::column).toList();
  }

  /** The table after FROM. An inheritance child is a table of its own, a partition is not. */
  public String from() {
    return (partitioned ? "" : "only ") + name.sql();
  }
}

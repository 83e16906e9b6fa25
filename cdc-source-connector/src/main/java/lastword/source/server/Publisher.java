package lastword.source.server;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import lastword.postgres.Database;
import lastword.postgres.Failures;
import lastword.postgres.SlotNames;
import lastword.postgres.Sql;
import lastword.postgres.TableName;
import lastword.postgres.shape.TableShape;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the source's own publication, and keeps its list of tables. */
public final class Publisher {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  /** Locked, dropped, or added or removed meanwhile: the next survey sees what is so. */
  private static final Set<String> LATER = Set.of("55P03", "42P01", "3F000", "42710", "42704");

  /**
   * The first release of each version whose decoder hears of an ALTER PUBLICATION during an open
   * write. Earlier ones go on leaving the table out after that write, and say nothing.
   */
  private static final Map<Integer, Integer> MENDED = Map.of(14, 18, 15, 13, 16, 9, 17, 5);

  private Publisher() {}

  /** Empty at first, so that one locked table does not hold up the others. */
  public static void create(Database database, String name, String slot) throws SQLException {
    execute(
        database,
        "create publication %1$s with (publish_via_partition_root = true); comment on publication %1$s is %2$s"
            .formatted(Sql.identifier(name), Sql.literal(SlotNames.publicationComment(slot))));
  }

  /** Returns whether there was anything to change. */
  public static boolean align(
      Database database, String name, Publication now, List<TableShape> wanted)
      throws SQLException {
    Map<Long, TableName> extra = new HashMap<>(now.listedTables());
    List<TableShape> missing =
        wanted.stream().filter(table -> extra.remove(table.oid()) == null).toList();
    String alter = "alter publication " + Sql.identifier(name);
    for (TableName table : extra.values()) {
      attempt(database, alter + " drop table only " + table.sql(), "unpublish " + table);
    }
    boolean lock = !missing.isEmpty() && !isMended(database);
    for (TableShape table : missing) {
      // The application's writes queue behind this lock, so it gives up soon.
      String withoutWriters =
          "set local lock_timeout = '200ms'; lock table " + table.from() + " in share mode; ";
      attempt(
          database,
          (lock ? withoutWriters : "") + alter + " add table only " + table.name().sql(),
          "publish " + table.name());
    }
    return !extra.isEmpty() || !missing.isEmpty();
  }

  private static boolean isMended(Database database) throws SQLException {
    int version =
        database.call(
            handle -> handle.createQuery("show server_version_num").mapTo(Integer.class).one());
    return version % 10_000 >= MENDED.getOrDefault(version / 10_000, 0);
  }

  private static void attempt(Database database, String sql, String what) throws SQLException {
    try {
      execute(database, sql);
    } catch (SQLException e) {
      if (!LATER.contains(Failures.state(e))) {
        throw e;
      }
      LOG.warn("Could not {} yet: {}", what, Failures.message(e));
    }
  }

  private static void execute(Database database, String sql) throws SQLException {
    database.inTransaction(
        handle -> {
          Sql.execute(handle.getConnection(), sql);
          return true;
        });
  }
}

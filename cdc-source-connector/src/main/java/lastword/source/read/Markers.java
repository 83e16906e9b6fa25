package lastword.source.read;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import lastword.postgres.Database;
import lastword.postgres.shape.TableShape;
import lastword.source.stream.Lsn;
import org.jspecify.annotations.Nullable;

/** Points in the WAL that the stream is sure to reach soon. */
final class Markers {
  /** The transactions that hold a lock with which they may have written. */
  private static final String WRITERS =
      """
      select distinct virtualtransaction, pid is null from pg_locks
      where locktype = 'relation' and granted and relation = any(cast(:oids as oid[]))
        and database = (select oid from pg_database where datname = current_database())
        and mode not in ('AccessShareLock', 'RowShareLock', 'ShareUpdateExclusiveLock', 'ShareLock', 'SIReadLock')
      """;

  /** Stands for any prepared transaction, which need not keep the id that it had when open. */
  private static final String PREPARED = "prepared";

  private Markers() {}

  /** Asking for the WAL's position would not do: an idle stream can take long to get there. */
  static long write(Database database) throws SQLException {
    return Lsn.parse(
        database.text("select pg_logical_emit_message(true, 'lastword', ''::text)::text"));
  }

  /** The table's open writers; given {@code earlier} ones, those of them that are still open. */
  static Set<String> writers(Database database, TableShape table, @Nullable Set<String> earlier)
      throws SQLException {
    List<Long> oids = table.tree().stream().map(TableShape.Member::oid).toList();
    Set<String> now =
        new HashSet<>(
            database.call(
                handle ->
                    handle
                        .createQuery(WRITERS)
                        .bindArray("oids", Long.class, oids)
                        .map((r, context) -> r.getBoolean(2) ? PREPARED : r.getString(1))
                        .list()));
    if (earlier != null) {
      now.removeIf(writer -> !earlier.contains(writer) && !writer.equals(PREPARED));
    }
    return now;
  }
}

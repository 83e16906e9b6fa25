package lastword.cli.database;

import java.sql.SQLException;
import java.util.List;
import lastword.postgres.SlotNames;
import lastword.postgres.Sql;
import org.jdbi.v3.core.Handle;

/**
 * A slot of lastword's in one database, known by its name or by a publication marked with it.
 *
 * @param exists false if only the publications are left
 * @param reader the server process that streams from it, or 0
 * @param publications those that the source made for it; never one that a user made
 */
public record Slot(
    String name, boolean exists, int reader, String walHeld, List<String> publications) {
  private static final String SLOTS =
      """
      with marked as (
        select substr(description, length(:mark) + 1) as name, array_agg(pubname::text) as names
        from pg_publication, obj_description(oid, 'pg_publication') description
        where starts_with(description, :mark) group by 1),
      slots as (
        select slot_name::text collate "C" as name, active_pid, restart_lsn
        from pg_replication_slots where database = current_database())
      select name, slots.name is not null, coalesce(active_pid, 0),
        pg_size_pretty(coalesce(pg_current_wal_lsn() - restart_lsn, 0)), coalesce(names, '{}')
      from slots full join marked using (name)
      where starts_with(name, :prefix) or names is not null
      order by name
      """;

  public static List<Slot> list(Handle handle) {
    return handle
        .createQuery(SLOTS)
        .bind("mark", SlotNames.publicationComment(""))
        .bind("prefix", SlotNames.PREFIX)
        .map(
            (row, context) ->
                new Slot(
                    row.getString(1),
                    row.getBoolean(2),
                    row.getInt(3),
                    row.getString(4),
                    List.of((String[]) row.getArray(5).getArray())))
        .list();
  }

  /** Whether there is such a slot, and neither its name nor a mark says that it is lastword's. */
  public static boolean isForeign(Handle handle, String name) {
    return list(handle).stream().noneMatch(slot -> slot.name().equals(name))
        && handle
            .select(
                "select exists(select from pg_replication_slots where slot_name = ? and database ="
                    + " current_database())",
                name)
            .mapTo(Boolean.class)
            .one();
  }

  public boolean active() {
    return reader != 0;
  }

  /** The slot goes first: a slot whose publication is gone would stream nothing and hold WAL. */
  public void drop(Handle handle) throws SQLException {
    if (exists) {
      Sql.execute(
          handle.getConnection(), "select pg_drop_replication_slot(" + Sql.literal(name) + ")");
    }
    for (String publication : publications) {
      // Local, or the commit would hang on a synchronous standby that is down.
      Sql.execute(
          handle.getConnection(),
          "set local synchronous_commit = local; drop publication if exists "
              + Sql.identifier(publication));
    }
  }

  public String describe() {
    return exists
        ? "%s (%s, holds %s of WAL)".formatted(name, active() ? "active" : "inactive", walHeld)
        : name + " (only its publication is left)";
  }
}

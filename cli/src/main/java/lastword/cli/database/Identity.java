package lastword.cli.database;

import org.jdbi.v3.core.Handle;

/**
 * Which database a URL leads to, whatever host name or pooler lies between.
 *
 * @param started when the server started; it tells a cluster from its clones
 */
public record Identity(String system, String database, String started) {
  public static Identity read(Handle handle) {
    return handle
        .createQuery(
            """
            select system_identifier::text, current_database(),
              extract(epoch from pg_postmaster_start_time())::text
            from pg_control_system()
            """)
        .map((row, context) -> new Identity(row.getString(1), row.getString(2), row.getString(3)))
        .one();
  }

  /** The same after a restart or a failover. */
  public String lasting() {
    return system + "/" + database;
  }
}

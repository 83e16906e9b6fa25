package lastword.source.server;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import lastword.postgres.Database;
import lastword.postgres.Endpoint;
import lastword.postgres.Failures;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.postgres.shape.Shapes;
import org.jdbi.v3.core.Handle;

/** What the server and the role must be like. Each check throws a {@link Refusal} with the fix. */
public final class Requirements {
  private static final String APPLICATION = "lastword";

  private Requirements() {}

  public static void check(Database database, Endpoint endpoint) throws SQLException {
    database.call(
        handle -> {
          check(handle, endpoint);
          return true;
        });
  }

  private static void check(Handle handle, Endpoint endpoint) throws SQLException {
    int version = Shapes.serverVersion(handle);
    if (version < 14) {
      throw new Refusal(
          "Postgres at %s is version %d. The source needs 14 or newer."
              .formatted(endpoint.hosts(), version));
    }
    if (handle.createQuery("select pg_is_in_recovery()").mapTo(Boolean.class).one()) {
      // Not a refusal: in a failover this passes.
      throw new SQLException(
          "the server is a standby. Point connection.url at the primary", "25006");
    }
    String level = handle.createQuery("show wal_level").mapTo(String.class).one();
    if (!level.equals("logical")) {
      throw new Refusal(
          "Postgres at %s has wal_level=%s. Run ALTER SYSTEM SET wal_level = logical, and restart it."
              .formatted(endpoint.hosts(), level));
    }
    notAStandby(handle.getConnection());
  }

  /** Reads the setting, since only a monitoring role may see its own sync_state. */
  public static void notAStandby(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet names = statement.executeQuery("show synchronous_standby_names")) {
      if (names.next()
          && Arrays.stream(names.getString(1).split("[\\s,()\"]+"))
              .anyMatch(name -> name.equals("*") || name.equalsIgnoreCase(APPLICATION))) {
        throw new Refusal(
            "synchronous_standby_names='%s' could make the source a synchronous standby, and your commits would wait for Kafka. List the real standbys by name."
                .formatted(names.getString(1)));
      }
    }
  }

  public static Connection replicationConnection(Endpoint endpoint) throws SQLException {
    Connection connection;
    try {
      connection = endpoint.with("ApplicationName", APPLICATION).connectForReplication();
    } catch (SQLException e) {
      if (Failures.state(e).equals("42501")) {
        throw new Refusal(
            "Role %1$s may not read the database's log. Run ALTER ROLE %1$s REPLICATION."
                .formatted(Sql.display(endpoint.user())));
      }
      throw e;
    }
    try {
      Sql.execute(connection, Endpoint.READER_SETTINGS);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }
}

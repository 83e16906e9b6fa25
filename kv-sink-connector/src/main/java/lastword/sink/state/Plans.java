package lastword.sink.state;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import lastword.postgres.Endpoint;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;

/**
 * Has Postgres keep the plans of what runs with every commit, where it can: a pooler does not keep
 * named statements. Nothing else is named, since a join that was planned while a table was empty
 * would scan it when it is full.
 */
public final class Plans {
  private static final String THRESHOLD = "prepareThreshold";
  private static final int NEVER = 0;
  private static final int ON_REQUEST = Integer.MAX_VALUE;
  private static final int RUNS_BEFORE_NAMING = 3;

  private final boolean forbidden;
  private @Nullable PGConnection examined;

  Plans(Endpoint endpoint) {
    forbidden = String.valueOf(NEVER).equals(endpoint.property(THRESHOLD));
  }

  /** Each connection begins as if there were a pooler. */
  static Endpoint unnamed(Endpoint endpoint) {
    return endpoint.with(THRESHOLD, String.valueOf(NEVER));
  }

  /** A pooler greets its clients with a process id of its own making. */
  void allowIfDirect(Connection connection) throws SQLException {
    PGConnection driver = connection.unwrap(PGConnection.class);
    if (forbidden || driver.equals(examined)) {
      return;
    }
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select pg_backend_pid()")) {
      if (row.next() && row.getInt(1) == driver.getBackendPID()) {
        driver.setPrepareThreshold(ON_REQUEST);
      }
    }
    examined = driver;
  }

  /** On plain JDBC, since Jdbi would cost more than the statement. Arrays are bound as arrays. */
  public static PreparedStatement prepare(Connection connection, String sql, Object... parameters)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    PGStatement driver = statement.unwrap(PGStatement.class);
    if (driver.getPrepareThreshold() != NEVER) {
      driver.setPrepareThreshold(RUNS_BEFORE_NAMING);
    }
    for (int i = 0; i < parameters.length; i++) {
      statement.setObject(i + 1, parameters[i]);
    }
    return statement;
  }
}

package lastword.sink.state;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import lastword.postgres.Database;
import lastword.postgres.Endpoint;
import lastword.postgres.Failures;
import lastword.postgres.Sql;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** The connection to the target. It needs nothing of the session, so a pooler may stand between. */
public final class Link implements AutoCloseable {
  /** What a transaction is for. Others see it as its application_name. */
  public enum Purpose {
    WRITE("lastword write", Duration.ofMinutes(5)),
    /** It may rewrite or scan a whole table, which takes any time. */
    MAINTAIN("lastword maintain", Duration.ZERO);

    final String label;
    private final Duration silence;

    Purpose(String label, Duration silence) {
      this.label = label;
      this.silence = silence;
    }
  }

  /** With row security off, a policy that would hide rows from a delete is an error. */
  private static final String SETTINGS =
      """
      set transaction isolation level read committed;
      select set_config(name, value, true) from (values
        ('TimeZone', 'UTC'), ('IntervalStyle', 'postgres'), ('extra_float_digits', '1'), ('array_nulls', 'on'),
        ('xmloption', 'content'), ('row_security', 'off'), ('jit', 'off'), ('statement_timeout', '0'),
        ('lock_timeout', '5s'), ('idle_in_transaction_session_timeout', '3min'), ('application_name', ?)
      ) s(name, value)
      """;

  private final Endpoint endpoint;
  private final Plans plans;
  private volatile @Nullable Database database;

  public Link(Endpoint endpoint) {
    this.endpoint = Plans.unnamed(endpoint);
    this.plans = new Plans(endpoint);
  }

  /** An update that travels with the settings, and must change so many rows. */
  record Opening(String sql, List<Object> parameters, int rows) {}

  public <T> T transaction(Purpose purpose, Database.Work<T> work) throws SQLException {
    return transaction(purpose, null, work);
  }

  /** Throws {@link Outdated} if the opening finds other rows than it should. */
  <T> T transaction(Purpose purpose, @Nullable Opening opening, Database.Work<T> work)
      throws SQLException {
    Database open = database;
    if (open == null) {
      open = new Database(endpoint, 1, null);
      database = open;
    }
    try {
      return open.inTransaction(
          tx -> {
            begin(tx.getConnection(), purpose, opening);
            return work.run(tx);
          });
    } catch (JdbiException e) {
      SQLException cause = Failures.sqlCause(e);
      if (cause == null) {
        throw e;
      }
      throw cause;
    }
  }

  private void begin(Connection connection, Purpose purpose, @Nullable Opening opening)
      throws SQLException {
    connection.setNetworkTimeout(Runnable::run, (int) purpose.silence.toMillis());
    List<Object> parameters = new ArrayList<>(List.of(purpose.label));
    parameters.addAll(opening == null ? List.of() : opening.parameters());
    String sql = opening == null ? SETTINGS : SETTINGS + ";" + opening.sql();
    try (PreparedStatement statements = Plans.prepare(connection, sql, parameters.toArray())) {
      statements.execute();
      if (opening != null) {
        // Past the results of the two in SETTINGS.
        statements.getMoreResults();
        statements.getMoreResults();
        if (statements.getUpdateCount() != opening.rows()) {
          throw new Outdated();
        }
      }
    }
    plans.allowIfDirect(connection);
  }

  /**
   * Runs part of a transaction, and returns its failure if it was undone for a fault that will not
   * pass.
   */
  public static @Nullable SQLException attempt(Handle tx, Database.Work<?> work)
      throws SQLException {
    Sql.execute(tx.getConnection(), "savepoint attempt");
    try {
      work.run(tx);
      Sql.execute(tx.getConnection(), "release attempt");
      return null;
    } catch (SQLException | JdbiException e) {
      SQLException cause = Failures.sqlCause(e);
      if (cause == null || Failures.passes(cause)) {
        throw e;
      }
      Sql.execute(tx.getConnection(), "rollback to attempt; release attempt");
      return cause;
    }
  }

  /** The next transaction connects anew, perhaps to another primary. From any thread. */
  @Override
  public void close() {
    Database open = database;
    database = null;
    if (open != null) {
      open.close();
    }
  }
}

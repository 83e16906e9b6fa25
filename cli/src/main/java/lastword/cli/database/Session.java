package lastword.cli.database;

import java.sql.SQLException;
import lastword.postgres.Database;
import lastword.postgres.Endpoint;
import lastword.postgres.Failures;
import lastword.postgres.Refusal;
import lastword.postgres.shape.Shapes;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;

/** One connection. An error of the database becomes a {@link Refusal}. */
public final class Session implements AutoCloseable {
  private final Endpoint endpoint;
  private final Database database;

  /** One that prints values as the source reads them. */
  public static Session forRows(Login login) {
    return new Session(login.endpoint(), Endpoint.READER_SETTINGS);
  }

  Session(Endpoint endpoint, @Nullable String sessionSql) {
    this.endpoint = endpoint;
    try {
      database = new Database(endpoint, 1, sessionSql);
    } catch (SQLException e) {
      throw new Refusal(Failures.explain(endpoint, e));
    }
  }

  public <T> T call(Database.Work<T> work) {
    try {
      return database.call(work);
    } catch (SQLException | JdbiException e) {
      throw new Refusal(Failures.explain(endpoint, e));
    }
  }

  /** Reads the system catalogs under one snapshot. */
  public <T> T shapes(Database.Work<T> work) {
    try {
      return Shapes.consistently(database, work);
    } catch (SQLException | JdbiException e) {
      throw new Refusal(Failures.explain(endpoint, e));
    }
  }

  @Override
  public void close() {
    database.close();
  }
}

package lastword.postgres;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** A small pool of connections to one endpoint, with Jdbi over it. */
public final class Database implements AutoCloseable {
  /** Work on one connection, which may use JDBC as well as Jdbi. */
  public interface Work<T> {
    T run(Handle handle) throws SQLException;
  }

  private final HikariDataSource pool;
  private final Jdbi jdbi;

  /**
   * Connects at once, so that a bad login fails here with the driver's own exception.
   *
   * @param sessionSql run on each new connection, if given
   */
  public Database(Endpoint endpoint, int connections, @Nullable String sessionSql)
      throws SQLException {
    HikariConfig config = new HikariConfig();
    config.setPoolName("lastword " + endpoint);
    config.setDataSource(new Connector(endpoint));
    config.setMaximumPoolSize(connections);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(15_000);
    config.setConnectionInitSql(sessionSql);
    try {
      pool = new HikariDataSource(config);
    } catch (HikariPool.PoolInitializationException e) {
      SQLException cause = Failures.sqlCause(e);
      if (cause == null) {
        throw e;
      }
      throw cause;
    }
    jdbi = Jdbi.create(pool);
  }

  public <T> T call(Work<T> work) throws SQLException {
    return jdbi.withHandle(work::run);
  }

  /** The one value of a query that runs too often to go through Jdbi. */
  public String text(String sql) throws SQLException {
    try (Connection connection = pool.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql);
        ResultSet row = statement.executeQuery()) {
      row.next();
      return requireNonNull(row.getString(1));
    }
  }

  public <T> T inTransaction(Work<T> work) throws SQLException {
    return jdbi.inTransaction(work::run);
  }

  /**
   * On a thread that no one interrupts: Hikari would give up, and leave a thread and connections.
   */
  @Override
  public void close() {
    CompletableFuture.runAsync(pool::close, work -> new Thread(work, "lastword-close").start())
        .join();
  }

  /** Lets the pool open its connections in the same way as everything else. */
  @SuppressWarnings("serial")
  private static final class Connector extends PGSimpleDataSource {
    private final Endpoint endpoint;

    Connector(Endpoint endpoint) {
      this.endpoint = endpoint;
    }

    @Override
    public Connection getConnection() throws SQLException {
      return endpoint.connect(Map.of());
    }
  }
}

package lastword.system.torture;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import lastword.system.harness.Database;
import lastword.system.harness.Topics;

/** Writers at work, each on a connection of its own, which it opens again after a crash. */
final class Load implements AutoCloseable {
  /** A key that is taken, or a deadlock among the writers. */
  private static final String CLASH = "23505|40...";

  private static final String OUTAGE = "08...|57P0.";

  private final Database database;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final CountDownLatch stop = new CountDownLatch(1);
  private final List<Future<?>> running = new ArrayList<>();
  private final AtomicLong transactions = new AtomicLong();

  Load(Database database, long seed, Writer... writers) {
    this.database = database;
    Random seeds = new Random(seed);
    for (Writer writer : writers) {
      Random random = new Random(seeds.nextLong());
      running.add(threads.submit(() -> keepWriting(writer, random)));
    }
  }

  long transactions() {
    return transactions.get();
  }

  private Void keepWriting(Writer writer, Random random) throws SQLException, InterruptedException {
    do {
      try (Connection connection = database.connect();
          Statement statement = connection.createStatement()) {
        statement.execute("set application_name = 'writer'");
        do {
          run(statement, writer.next(random));
        } while (!stop.await(writer.pauseMillis(random), TimeUnit.MILLISECONDS));
      } catch (SQLException e) {
        tolerate(e, OUTAGE);
      }
    } while (!stop.await(200, TimeUnit.MILLISECONDS));
    return null;
  }

  private void run(Statement statement, String sql) throws SQLException {
    try {
      statement.execute(sql.startsWith("vacuum") ? sql : "begin; " + sql + "; commit");
      transactions.incrementAndGet();
    } catch (SQLException e) {
      tolerate(e, CLASH);
      statement.execute("rollback");
    }
  }

  private static void tolerate(SQLException failure, String states) throws SQLException {
    if (!String.valueOf(failure.getSQLState()).matches(states)) {
      throw failure;
    }
  }

  /** Waits for the open transactions, and throws if the database refused a write for good. */
  @Override
  public void close() {
    stop.countDown();
    threads.shutdown();
    running.forEach(Topics::get);
  }
}

package lastword.source.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import lastword.postgres.CrashPoint;
import lastword.postgres.Database;
import lastword.postgres.Endpoint;
import lastword.postgres.Sql;
import lastword.source.config.SourceConfig;
import lastword.source.offset.Checkpoint;
import lastword.source.read.Workers;
import lastword.source.server.History;
import lastword.source.server.Requirements;
import lastword.source.server.Slot;
import lastword.source.stream.ChangeStream;
import lastword.source.stream.Lsn;
import lastword.source.stream.Threads;
import lastword.source.table.Survey;
import org.jdbi.v3.core.Jdbi;
import org.postgresql.PGConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One set of connections to Postgres, from the checks at the start to the first failure. */
final class Session implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);

  /** Our own commits must not wait for a standby, nor our locks hold up the application's. */
  static final String SETTINGS =
      Endpoint.READER_SETTINGS
          + "; set synchronous_commit = local; set lock_timeout = '2s'; set"
          + " default_transaction_read_only = off";

  private final Shared shared;
  private final SourceConfig config;
  private final Tables tables;
  private final Replay replay;
  private final Setbacks setbacks;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();

  Session(Shared shared, Tables tables, Replay replay, Setbacks setbacks) {
    this.shared = shared;
    this.config = shared.config();
    this.tables = tables;
    this.replay = replay;
    this.setbacks = setbacks;
  }

  /** Streams until the task stops or something fails. */
  void run(Supplier<Optional<Checkpoint>> stored, BooleanSupplier stopping)
      throws SQLException, InterruptedException, ExecutionException {
    Database database = own(new Database(config.endpoint, Workers.READERS + 1, SETTINGS));
    Requirements.check(database, config.endpoint);
    Connection replication = own(Requirements.replicationConnection(config.endpoint));
    Surveys surveys = new Surveys(shared, tables, database, own(new Workers(shared.bell())));
    History history = new History(replication);
    long from = prepare(database, history, surveys);
    Connection watched = own(config.endpoint.connect(Map.of("socketTimeout", "30")));
    // A fast shutdown ends the watched connection, and then waits for the stream to go. A server
    // that has vanished ends nothing, so the stream's end must free a query that waits for it.
    ChangeStream.Watch watch =
        new ChangeStream.Watch(() -> Requirements.notAStandby(watched), database::close);
    ChangeStream stream;
    try {
      stream =
          own(
              new ChangeStream(
                  replication, config.slot, config.publication, from, watch, shared.bell()));
    } catch (SQLException e) {
      requireSlot(database, from);
      throw e;
    }
    requireSlot(database, from);
    LOG.info("Streaming {} from slot {} at {}", config.endpoint, config.slot, Lsn.format(from));
    replay.connected(from);
    // An earlier task may have streamed until this one took the slot.
    setbacks.clear(Lsn.parse(database.text("select pg_current_wal_flush_lsn()::text")));
    shared.metrics().connected();

    Router router = new Router(tables, config, surveys);
    Pump pump = new Pump(shared, stream, database, router, replay, surveys.snapshot());
    try {
      while (!stopping.getAsBoolean()) {
        surveys.runIfDue(pump.transactions());
        long pause = pump.step();
        tables.step();
        // A table that has just sent rows may have more to hand.
        boolean more = shared.outbox().flush() && tables.areBusy();
        // A position in another cluster or an earlier slot says nothing about this one.
        stored
            .get()
            .filter(checkpoint -> checkpoint.origin().equals(shared.checkpoints().origin()))
            .ifPresent(checkpoint -> stream.confirm(checkpoint.lsn()));
        if (pause > 0 && !more) {
          shared.bell().await(pause);
        }
      }
    } catch (SQLException | RuntimeException e) {
      stream.throwIfFailed();
      throw e;
    }
  }

  /** Sees to the publication, the topics and the slot, and returns where to stream from. */
  private long prepare(Database database, History history, Surveys surveys)
      throws SQLException, InterruptedException, ExecutionException {
    tables.claims().openCatalog();
    Survey survey = Survey.take(database, config);
    Slot slot = database.call(handle -> Slot.find(handle, config.slot)).orElse(null);
    Start start = Start.decide(shared, history, slot, setbacks, survey.publication().isPresent());
    surveys.first(survey, start);
    long from = start.from() == null ? createSlot() : start.from();
    if (start.resumes()) {
      shared.checkpoints().resume(start.origin());
    } else {
      shared.checkpoints().start(history.origin(from, config.publication));
      Identity.spendAcceptances(shared);
    }
    return from;
  }

  /** Until the stream holds the slot, anyone can drop, move or invalidate it. */
  private void requireSlot(Database database, long from) throws SQLException {
    if (database
        .call(handle -> Slot.find(handle, config.slot))
        .filter(slot -> !slot.lost() && slot.confirmed() <= from)
        .isEmpty()) {
      throw new SQLException("slot " + config.slot + " changed before it could be read", "40000");
    }
  }

  /** On another thread, so that stopping the task can cancel the wait for open transactions. */
  private long createSlot() throws SQLException, InterruptedException, ExecutionException {
    LOG.info(
        "Creating slot {}, which waits for the transactions that are now writing", config.slot);
    try (Connection connection = config.endpoint.connect(Map.of())) {
      Sql.execute(connection, SETTINGS);
      FutureTask<Long> creation =
          new FutureTask<>(
              () -> Jdbi.create(connection).withHandle(handle -> Slot.create(handle, config.slot)));
      Threads.named("slot").newThread(creation).start();
      try {
        long from = creation.get();
        CrashPoint.SOURCE_SLOT_CREATED.pass();
        return from;
      } catch (InterruptedException e) {
        connection.unwrap(PGConnection.class).cancelQuery();
        throw e;
      }
    }
  }

  private <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public void close() {
    for (AutoCloseable resource : resources) {
      try {
        resource.close();
      } catch (Exception e) {
        LOG.debug("Closing failed", e);
      }
    }
  }
}

package lastword.source.engine;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import lastword.postgres.Database;
import lastword.source.config.SourceConfig;
import lastword.source.offset.Origin;
import lastword.source.read.LiveReads;
import lastword.source.read.Throttle;
import lastword.source.read.Workers;
import lastword.source.server.Publication;
import lastword.source.server.Publisher;
import lastword.source.server.Slot;
import lastword.source.stream.Snapshot;
import lastword.source.table.Plan;
import lastword.source.table.Survey;
import org.jspecify.annotations.Nullable;

/** Looks at the system catalogs every few seconds, and whenever something says that DDL has run. */
final class Surveys {
  private static final long LEAST_NANOS = Duration.ofSeconds(3).toNanos();
  private static final long MOST_NANOS = Duration.ofSeconds(15).toNanos();

  /** A survey holds up the stream, so amid this many transactions it waits for longer. */
  private static final int BUSY_TRANSACTIONS = 600;

  private static final long BUSY_NANOS = Duration.ofSeconds(10).toNanos();

  private final Shared shared;
  private final SourceConfig config;
  private final Tables tables;
  private final Database database;
  private final LiveReads.Context context;
  private @Nullable Snapshot snapshot;
  private volatile boolean called;
  private long lastEnded;
  private long pause;
  private long transactionsThen;

  Surveys(Shared shared, Tables tables, Database database, Workers workers) {
    this.shared = shared;
    this.config = shared.config();
    this.tables = tables;
    this.database = database;
    context =
        new LiveReads.Context(
            database,
            shared.cluster(),
            workers,
            new Throttle(config.backfillRate),
            () -> {
              called = true;
              shared.bell().ring();
            });
  }

  /** The first survey of a connection. Bad settings are refused before Postgres is changed. */
  void first(Survey survey, Start start) throws SQLException {
    Survey published = survey;
    if (survey.publication().isEmpty()) {
      survey.requirePublishable();
      Plan.of(survey, config, false);
      Publisher.create(database, config.publication, config.slot);
      published = Survey.take(database, config);
    }
    apply(published, start.origin(), start.gap());
    lastEnded = System.nanoTime();
    pause = LEAST_NANOS;
  }

  /** {@code transactions} is how many this connection has streamed. */
  void runIfDue(long transactions) throws SQLException {
    boolean busy = transactions - transactionsThen >= BUSY_TRANSACTIONS;
    if (called || System.nanoTime() - lastEnded >= Math.max(pause, busy ? BUSY_NANOS : 0)) {
      transactionsThen = transactions;
      run();
    }
  }

  /** Surveys the tables, unless that was done since the transaction became visible. */
  void catchUpWith(int xid) throws SQLException {
    if (!snapshot().sees(xid)) {
      run();
    }
  }

  Snapshot snapshot() {
    return requireNonNull(snapshot);
  }

  private void run() throws SQLException {
    called = false;
    long started = System.nanoTime();
    // The records in hand belong with the checkpoint as it was.
    shared.outbox().flush();
    tables.claims().openCatalog();
    apply(Survey.take(database, config), requireNonNull(shared.checkpoints().origin()), null);
    shared
        .metrics()
        .walHeld(
            database
                .call(handle -> Slot.find(handle, config.slot))
                .map(Slot::heldBytes)
                .orElse(0L));
    lastEnded = System.nanoTime();
    // With very many tables, no more than a twentieth of the time goes on this.
    pause = Math.max(LEAST_NANOS, Math.min(MOST_NANOS, 20 * (lastEnded - started)));
  }

  private void apply(Survey found, Origin origin, @Nullable String gap) throws SQLException {
    Publication publication =
        found
            .publication()
            .orElseThrow(
                () ->
                    new SQLException(
                        "publication " + config.publication + " was dropped", "40000"));
    // Before any refusal: a table that has lost its key blocks writes while it is published.
    boolean changed =
        publication.isOwn(config.slot)
            && Publisher.align(database, config.publication, publication, found.publishable());
    Survey survey = changed ? Survey.take(database, config) : found;
    tables.update(
        Plan.of(survey, config, true, shared.checkpoints().states().values()),
        survey.snapshot(),
        context,
        origin,
        gap);
    snapshot = survey.snapshot();
  }
}

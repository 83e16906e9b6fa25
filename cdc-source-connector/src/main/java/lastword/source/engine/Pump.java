package lastword.source.engine;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import lastword.postgres.Database;
import lastword.source.stream.ChangeStream;
import lastword.source.stream.Message;
import lastword.source.stream.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * Takes messages from the stream in order, and lets a transaction pass only once a new snapshot
 * sees it. A commit is in the WAL before that, for as long as it waits on a standby.
 */
final class Pump {

  private static final int AT_ONCE = 4096;

  private final Shared shared;
  private final ChangeStream stream;
  private final Database database;
  private final Router router;
  private final Replay replay;
  private final Deque<Message> messages = new ArrayDeque<>();
  private Snapshot snapshot;
  private @Nullable Message previous;
  private Message.@Nullable Begin transaction;

  private long invisibleFor;
  private long transactions;

  Pump(
      Shared shared,
      ChangeStream stream,
      Database database,
      Router router,
      Replay replay,
      Snapshot snapshot) {
    this.shared = shared;
    this.stream = stream;
    this.database = database;
    this.router = router;
    this.replay = replay;
    this.snapshot = snapshot;
  }

  /** Handles some messages, and returns how many milliseconds may pass before the next call. */
  long step() throws SQLException, InterruptedException, ExecutionException {
    if (messages.isEmpty()) {
      messages.addAll(stream.take());
    }
    if (messages.isEmpty() && transaction == null) {
      shared.metrics().behindSince(0);
    }
    for (int handled = 0; !messages.isEmpty(); handled++) {
      if (messages.getFirst() instanceof Message.Begin begin) {
        shared.metrics().behindSince(begin.commitMillis());
        if (!visible(begin.xid())) {
          // The stream can outrun a commit's last microseconds, so the first try again is at once.
          return Math.min(invisibleFor++, 100);
        }
        invisibleFor = 0;
      }
      if (!shared.outbox().hasRoom()) {
        return 100;
      }
      if (handled == AT_ONCE) {
        return 0;
      }
      handle(messages.getFirst());
      previous = messages.removeFirst();
    }
    return 100;
  }

  long transactions() {
    return transactions;
  }

  private boolean visible(int xid) throws SQLException {
    if (!snapshot.sees(xid)) {
      snapshot = Snapshot.take(database);
    }
    return snapshot.sees(xid);
  }

  private void handle(Message message) throws SQLException {
    if (message instanceof Message.Reached reached) {
      transaction = null;
      replay.reached(reached.lsn());
    } else if (message instanceof Message.Begin begin) {
      transaction = begin;
      transactions++;
      replay.begin(begin);
    } else if (message instanceof Message.Relation relation) {
      router.describe(requireNonNull(transaction).xid(), relation, previous);
    } else if (replay.nextIsNew()) {
      if (message instanceof Message.Change change) {
        router.change(requireNonNull(transaction).xid(), change);
      } else {
        router.truncate((Message.Truncate) message);
      }
      replay.sent();
    }
  }
}

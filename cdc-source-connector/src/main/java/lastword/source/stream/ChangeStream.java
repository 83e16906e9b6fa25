package lastword.source.stream;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import lastword.postgres.Sql;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.replication.LogSequenceNumber;
import org.postgresql.replication.PGReplicationStream;
import org.slf4j.LoggerFactory;

/** The thread that owns the replication connection: it reads, and reports what may be freed. */
public final class ChangeStream implements AutoCloseable {
  /** Throws if the stream must end. */
  public interface Check {
    void run() throws SQLException;
  }

  /** {@code check} is run once a second, and {@code onFailure} when the stream has failed. */
  public record Watch(Check check, Runnable onFailure) {}

  private static final long QUEUE_BYTES = 8 << 20;
  private static final long BATCH_BYTES = 128 << 10;
  private static final int MESSAGE_OVERHEAD = 150;
  private static final long STATUS_NANOS = Duration.ofMillis(500).toNanos();

  private final Connection connection;
  private final PGReplicationStream stream;
  private final Watch watch;
  private final Doorbell reader;
  private final Doorbell room = new Doorbell();
  private final Handoff<Message> messages = new Handoff<>(QUEUE_BYTES, room);
  private final Thread thread = Threads.named("stream").newThread(this::run);
  private volatile long confirmed;
  private volatile @Nullable Throwable failure;
  private boolean inTransaction;
  private long reached;
  private long lastMessage = System.nanoTime();

  /** Starts streaming at {@code from}, and rings {@code reader} whenever there is news. */
  public ChangeStream(
      Connection connection,
      String slot,
      String publication,
      long from,
      Watch watch,
      Doorbell reader)
      throws SQLException {
    this.connection = connection;
    this.watch = watch;
    this.reader = reader;
    reached = from;
    stream =
        connection
            .unwrap(PGConnection.class)
            .getReplicationAPI()
            .replicationStream()
            .logical()
            .withSlotName(slot)
            .withStartPosition(LogSequenceNumber.valueOf(from))
            .withSlotOption("proto_version", 1)
            .withSlotOption("publication_names", Sql.identifier(publication).replace("'", "''"))
            .withSlotOption("messages", true)
            // It would confirm positions that Kafka does not have yet.
            .withAutomaticFlush(false)
            .start();

    thread.start();
  }

  /** The messages that have arrived, without waiting. */
  public List<Message> take() throws InterruptedException, ExecutionException {
    return messages.take(0);
  }

  public void throwIfFailed() throws ExecutionException {
    if (failure != null) {
      throw new ExecutionException(failure);
    }
  }

  /** Lets Postgres free the WAL before a position that Connect has stored. */
  public void confirm(long lsn) {
    confirmed = lsn;
  }

  private void run() {
    try {
      long lastStatus = System.nanoTime();
      for (long round = 0; ; ) {
        if (messages.hasRoom()) {
          readBatch();
        } else {
          room.await(100);
        }
        if (System.nanoTime() - lastStatus > STATUS_NANOS) {
          lastStatus = System.nanoTime();
          sendStatus();
          if (++round % 2 == 0) {
            watch.check().run();
          }
        }
      }
    } catch (SQLException | InterruptedException | RuntimeException | Error e) {
      // At once, even if no one is reading: a Postgres that is shutting down waits for this.
      abort();
      failure = e;
      messages.fail(e);
      reader.ring();
      watch.onFailure().run();
    }
  }

  private void readBatch() throws SQLException, InterruptedException {
    List<Message> batch = new ArrayList<>();
    long bytes = 0;
    while (bytes < BATCH_BYTES) {
      ByteBuffer data = stream.readPending();
      if (data == null) {
        long position = stream.getLastReceiveLSN().asLong();
        if (!inTransaction && position > reached) {
          reached = position;
          batch.add(new Message.Reached(position));
        }
        break;
      }
      bytes += data.remaining() + MESSAGE_OVERHEAD;
      Message message = PgOutput.parse(data);
      if (message != null) {
        batch.add(message);
      }
      inTransaction |= message instanceof Message.Begin;
      if (message instanceof Message.Reached commit) {
        inTransaction = false;
        reached = commit.lsn();
        // Asking for more could take a millisecond, which this transaction need not wait.
        break;
      }
    }
    if (bytes > 0) {
      lastMessage = System.nanoTime();
    }
    if (!batch.isEmpty()) {
      messages.give(batch, bytes);
      reader.ring();
    } else if (System.nanoTime() - lastMessage > 4 * STATUS_NANOS) {
      // The driver only offers a poll of one millisecond, which would keep an idle worker busy.
      Thread.sleep(10);
    }
  }

  private void sendStatus() throws SQLException {
    LogSequenceNumber lsn = LogSequenceNumber.valueOf(confirmed);
    stream.setFlushedLSN(lsn);
    stream.setAppliedLSN(lsn);
    stream.forceUpdateStatus();
  }

  private void abort() {
    try {
      // Closing would first read the rest of a transaction, however large, into memory.
      connection.abort(Runnable::run);
    } catch (SQLException alreadyGone) {
      LoggerFactory.getLogger(ChangeStream.class).debug("Abort failed", alreadyGone);
    }
  }

  @Override
  public void close() {
    abort();
    thread.interrupt();
  }
}

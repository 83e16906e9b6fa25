package lastword.sink.lane;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import lastword.postgres.Refusal;
import lastword.sink.config.ConnectSettings;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.jspecify.annotations.Nullable;

/** Carries a bad record from the writer to Connect's reporter, which belongs to the task thread. */
public final class DeadLetters {
  private static final long BUSY_NANOS = Duration.ofSeconds(2).toNanos();
  private static final int TRIES = 3;

  private record Letter(SinkRecord record, Exception reason, CompletableFuture<Sent> sent) {}

  private record Sent(Future<Void> acknowledged) {}

  private final Queue<Letter> letters = new ConcurrentLinkedQueue<>();
  private final Queue<Letter> unconfirmed = new ArrayDeque<>();
  private final @Nullable ErrantRecordReporter reporter;
  private final Inbox inbox;
  private final String topic;
  private long servedAt = System.nanoTime() - BUSY_NANOS;

  public DeadLetters(SinkTaskContext context, Inbox inbox, ConnectSettings connect) {
    this.reporter = connect.hasDeadLetterQueue() ? context.errantRecordReporter() : null;
    this.inbox = inbox;
    this.topic = connect.deadLetterTopic();
  }

  /** Throws the reason to stop if there is no queue. */
  public void send(SinkRecord record, String reason) {
    if (reporter == null) {
      throw new Refusal(
          reason
              + " To set such records aside and go on, set errors.tolerance=all and"
              + " errors.deadletterqueue.topic.name.");
    }

    Letter letter = new Letter(record, new Refusal(reason), new CompletableFuture<>());
    letters.add(letter);
    unconfirmed.add(letter);
    inbox.wakeTask();
  }

  /**
   * Call it before any offset moves. Returns once Kafka has every letter, or throws the reason to
   * stop.
   */
  public void confirm() {
    while (!unconfirmed.isEmpty()) {
      confirm(unconfirmed.remove());
    }
  }

  private void confirm(Letter letter) {
    String reason = letter.reason().getMessage();
    try {
      letter.sent().get().acknowledged().get(2, TimeUnit.MINUTES);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException | TimeoutException e) {
      throw new Refusal(
          "%s It could not be written to the dead-letter topic %s (%s). Check that topic's max.message.bytes and ACLs, and producer.override.max.request.size."
              .formatted(
                  reason, topic, e.getCause() == null ? "no answer" : e.getCause().getMessage()));
    }
  }

  /** Throws the reason to stop, before Connect's next commit would stop the task without one. */
  void serve() {
    List<Letter> served = new ArrayList<>();
    for (Letter letter = letters.poll(); letter != null; letter = letters.poll()) {
      servedAt = System.nanoTime();
      try {
        letter.sent().complete(new Sent(report(letter)));
      } catch (KafkaException e) {
        letter.sent().completeExceptionally(e);
      }
      served.add(letter);
    }
    served.forEach(this::confirm);
  }

  /**
   * Connect drops the outcome of a send that is over before it returns, and answers "done". That is
   * nearly always a failure; a second try tells it from a very quick success.
   */
  private Future<Void> report(Letter letter) {
    for (int i = 0; i < TRIES; i++) {
      Future<Void> sent = requireNonNull(reporter).report(letter.record(), letter.reason());
      if (!(sent instanceof CompletableFuture && sent.isDone())) {
        return sent;
      }
    }
    throw new KafkaException("the producer refused it at once");
  }

  boolean isBusy() {
    return System.nanoTime() - servedAt < BUSY_NANOS;
  }
}

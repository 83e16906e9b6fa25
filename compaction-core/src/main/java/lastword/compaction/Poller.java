package lastword.compaction;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/**
 * Polls a consumer that is assigned these partitions. After a large poll it lends the consumer to a
 * second thread, which fetches and unpacks the next while the caller applies this one. So nobody
 * else may use the consumer until this is closed, except to wake it.
 */
final class Poller implements AutoCloseable {
  /**
   * @param positions each partition's, just after these records; -1 while the consumer is checking
   *     it with a new leader
   */
  record Poll(ConsumerRecords<ByteBuffer, ByteBuffer> records, List<Long> positions) {}

  private static final Duration WAIT = Duration.ofMillis(100);

  /** Fewer records are applied sooner than another thread wakes. */
  private static final int LARGE = 500;

  private final Consumer<ByteBuffer, ByteBuffer> consumer;
  private final List<TopicPartition> partitions;
  private final ExecutorService fetcher;
  private @Nullable Future<Poll> ahead;

  Poller(Consumer<ByteBuffer, ByteBuffer> consumer, List<TopicPartition> partitions) {
    this.consumer = consumer;
    this.partitions = partitions;
    fetcher =
        new ThreadPoolExecutor(
            0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), this::thread);
  }

  private Thread thread(Runnable work) {
    Thread thread = new Thread(work, "lastword-cache-fetcher-" + partitions.get(0).topic());
    thread.setDaemon(true);
    return thread;
  }

  Poll poll(boolean wait) {
    Future<Poll> begun = ahead;
    ahead = null;
    Poll poll = begun == null ? fetch(wait) : outcome(begun);
    if (poll.records().count() >= LARGE) {
      ahead = fetcher.submit(() -> fetch(true));
    }
    return poll;
  }

  private static Poll outcome(Future<Poll> fetch) {
    try {
      return fetch.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new KafkaException(e);
    }
  }

  private Poll fetch(boolean wait) {
    ConsumerRecords<ByteBuffer, ByteBuffer> records;
    try {
      records = consumer.poll(wait ? WAIT : Duration.ZERO);
    } catch (WakeupException woken) {
      records = ConsumerRecords.empty();
    }
    List<Long> positions = new ArrayList<>();
    for (TopicPartition partition : partitions) {
      try {
        positions.add(consumer.position(partition, Duration.ZERO));
      } catch (TimeoutException | WakeupException unknown) {
        positions.add(-1L);
      }
    }
    return new Poll(records, positions);
  }

  /** Drops what was fetched ahead, so the consumer must seek before it is polled again. */
  @Override
  public void close() {
    fetcher.shutdown();
    boolean interrupted = false;
    while (!fetcher.isTerminated()) {
      try {
        fetcher.awaitTermination(1, TimeUnit.SECONDS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}

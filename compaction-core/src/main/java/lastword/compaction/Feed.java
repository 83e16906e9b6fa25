package lastword.compaction;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** The cache's consumer. One thread owns it, and any may wake it. */
final class Feed implements AutoCloseable {
  private static final Duration CONNECT = Duration.ofSeconds(1);
  private static final long FETCH_WAIT_MS = 100;

  private final CacheSettings settings;
  private final Semaphore wakes = new Semaphore(0);
  private @Nullable KafkaConsumer<ByteBuffer, ByteBuffer> consumer;

  private @Nullable KafkaConsumer<ByteBuffer, ByteBuffer> spare;
  private @Nullable Poller poller;

  Feed(CacheSettings settings) {
    this.settings = settings;
  }

  /** Makes the consumer that suits most topics, while the first survey is still on its way. */
  void prepare() {
    try {
      spare = consumer(FETCH_WAIT_MS);
    } catch (KafkaException e) {
      // Opening meets it again, and reports it.
    }
  }

  private KafkaConsumer<ByteBuffer, ByteBuffer> consumer(long fetchWaitMs) {
    return new KafkaConsumer<>(
        settings.consumer(fetchWaitMs), new ByteBufferDeserializer(), new ByteBufferDeserializer());
  }

  /** Makes a consumer that suits the topic, and connects it. */
  void open(Survey survey) {
    // A fetch that waits at the end of some partitions holds up the next one for the others.
    long wait = Math.max(1, Math.min(FETCH_WAIT_MS, survey.retention() / 20));
    if (wait != FETCH_WAIT_MS) {
      close();
    }
    KafkaConsumer<ByteBuffer, ByteBuffer> made = spare == null ? consumer(wait) : spare;
    spare = null;
    try {
      // So that the time to connect is not taken from the little that a short retention gives.
      made.beginningOffsets(partitions(survey.partitions()), CONNECT);
    } catch (TimeoutException slow) {
      // It goes on connecting as it reads.
    } finally {
      use(made);
    }
  }

  private List<TopicPartition> partitions(int count) {
    return IntStream.range(0, count)
        .mapToObj(p -> new TopicPartition(settings.topic(), p))
        .toList();
  }

  void readFrom(List<Long> offsets) {
    stopReading();
    KafkaConsumer<ByteBuffer, ByteBuffer> open = requireNonNull(consumer);
    List<TopicPartition> partitions = partitions(offsets.size());
    open.assign(partitions);
    partitions.forEach(partition -> open.seek(partition, offsets.get(partition.partition())));
    poller = new Poller(open, partitions);
  }

  private void stopReading() {
    if (poller != null) {
      poller.close();
      poller = null;
    }
  }

  boolean isReading() {
    return poller != null;
  }

  Poller.Poll poll(boolean wait) {
    return requireNonNull(poller).poll(wait);
  }

  void awaitWake() throws InterruptedException {
    wakes.acquire();
  }

  synchronized void wake() {
    wakes.drainPermits();
    wakes.release();
    if (consumer != null) {
      consumer.wakeup();
    }
  }

  private synchronized void use(@Nullable KafkaConsumer<ByteBuffer, ByteBuffer> next) {
    consumer = next;
  }

  /** It can be opened again. */
  @Override
  public void close() {
    stopReading();
    KafkaConsumer<ByteBuffer, ByteBuffer> open = spare == null ? consumer : spare;
    spare = null;
    use(null);
    if (open != null) {
      open.close(Duration.ZERO);
    }
  }
}

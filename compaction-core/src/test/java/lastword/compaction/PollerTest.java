package lastword.compaction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetResetStrategy;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class PollerTest {
  private static final List<TopicPartition> PARTITIONS = List.of(new TopicPartition("t", 0));

  private final MockConsumer<ByteBuffer, ByteBuffer> consumer =
      new MockConsumer<>(OffsetResetStrategy.NONE);
  @AutoClose private final Poller poller = new Poller(consumer, PARTITIONS);

  @BeforeEach
  void beginWithALargePoll() {
    consumer.assign(PARTITIONS);
    consumer.seek(PARTITIONS.get(0), 0);
    consumer.schedulePollTask(() -> add(0, 1000));
  }

  private void add(long from, long to) {
    for (long offset = from; offset < to; offset++) {
      consumer.addRecord(new ConsumerRecord<>("t", 0, offset, null, null));
    }
  }

  @Test
  void positionsAreThoseOfThePollThoughTheConsumerIsAhead() {
    CompletableFuture<Void> fetched = new CompletableFuture<>();
    consumer.schedulePollTask(
        () -> {
          add(1000, 1007);
          fetched.complete(null);
        });
    Poller.Poll first = poller.poll(true);
    fetched.join();
    Poller.Poll second = poller.poll(true);
    assertThat(first.records()).hasSize(1000);
    assertThat(first.positions()).containsExactly(1000L);
    assertThat(second.records()).hasSize(7);
    assertThat(second.positions()).containsExactly(1007L);
  }

  @Test
  void aFailureAheadReachesTheCallerAsItIsAndAfterTheRecordsBeforeIt() {
    KafkaException failure = new KafkaException("lost");
    consumer.schedulePollTask(() -> consumer.setPollException(failure));
    assertThat(poller.poll(true).records()).hasSize(1000);
    assertThatThrownBy(() -> poller.poll(true)).isSameAs(failure);
  }

  @Test
  void closingWaitsForTheConsumerEvenIfInterrupted() {
    Thread caller = Thread.currentThread();
    CompletableFuture<Void> ended = new CompletableFuture<>();
    consumer.schedulePollTask(
        () -> {
          while (caller.getState() != Thread.State.TIMED_WAITING) {
            LockSupport.parkNanos(1_000_000);
          }
          ended.complete(null);
        });
    poller.poll(true);
    caller.interrupt();
    poller.close();
    assertThat(Thread.interrupted()).isTrue();
    assertThat(ended).isDone();
  }
}

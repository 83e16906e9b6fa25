package lastword.sink.lane;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/** The task thread's side: queues records, and tells Connect where to read and when to wait. */
public final class Intake {
  private static final long IDLE_POLL_MILLIS = 100;
  private static final long EAGER_POLL_MILLIS = 5;
  private static final long COMMIT_NANOS = Duration.ofSeconds(1).toNanos();
  private static final long MAX_WAIT_NANOS = Duration.ofMillis(500).toNanos();

  private final SinkTaskContext context;
  private final Inbox inbox;
  private final DeadLetters deadLetters;
  private final Consumer<Item> decoder;
  private final Set<TopicPartition> paused = new HashSet<>();
  private long committedAt = System.nanoTime();

  /** {@code decoder} does what it can ahead of the writer, and throws nothing. */
  public Intake(
      SinkTaskContext context, Inbox inbox, DeadLetters deadLetters, Consumer<Item> decoder) {
    this.context = context;
    this.inbox = inbox;
    this.deadLetters = deadLetters;
    this.decoder = decoder;
    context.timeout(IDLE_POLL_MILLIS);
  }

  /** Leaves the database to the writer: any exception here would end the task. */
  public void open(Collection<TopicPartition> partitions) {
    partitions.forEach(partition -> inbox.byPartition().put(partition, new Lane(partition)));
    paused.addAll(partitions);
    context.pause(partitions.toArray(TopicPartition[]::new));
    // The next preCommit is the only way to learn the group's offsets.
    context.requestCommit();
  }

  public void close(Collection<TopicPartition> partitions) {
    partitions.forEach(inbox.byPartition()::remove);
    partitions.forEach(paused::remove);
  }

  public void put(Collection<SinkRecord> records) throws InterruptedException {
    inbox.polled();
    inbox.lanes().forEach(Lane::polled);
    Lane lane = null;
    for (SinkRecord record : records) {
      if (lane == null
          || lane.partition.partition() != record.originalKafkaPartition()
          || !lane.partition.topic().equals(record.originalTopic())) {
        lane =
            inbox
                .byPartition()
                .get(new TopicPartition(record.originalTopic(), record.originalKafkaPartition()));
      }
      // Records of a revoked partition can still arrive.
      if (lane != null) {
        Item item = new Item(record);
        decoder.accept(item);
        lane.add(item);
      }
    }
    if (!records.isEmpty()) {
      inbox.wakeWriter();
    }
    long began = System.nanoTime();
    deadLetters.serve();
    while (inbox.isFull() && System.nanoTime() - began < MAX_WAIT_NANOS) {
      inbox.awaitRoom(IDLE_POLL_MILLIS);
      deadLetters.serve();
    }
    steer();
  }

  private void steer() {
    boolean full = inbox.isFull();
    long blockedShare = inbox.blockedShare();
    List<TopicPartition> pause = new ArrayList<>();
    List<TopicPartition> resume = new ArrayList<>();
    for (Lane lane : inbox.lanes()) {
      lane.takeSeek().ifPresent(offset -> context.offset(lane.partition, offset));
      boolean waits =
          full || lane.isClosed() || (lane.isBlocked() && lane.bytes() > blockedShare / 2);
      if (waits ? paused.add(lane.partition) : paused.remove(lane.partition)) {
        (waits ? pause : resume).add(lane.partition);
      }
    }
    if (!pause.isEmpty()) {
      context.pause(pause.toArray(TopicPartition[]::new));
    }
    if (!resume.isEmpty()) {
      context.resume(resume.toArray(TopicPartition[]::new));
    }
    if (System.nanoTime() - committedAt > COMMIT_NANOS) {
      committedAt = System.nanoTime();
      context.requestCommit();
    }
    // Connect forgets this after each poll, and would then wait a minute.
    context.timeout(full || deadLetters.isBusy() ? EAGER_POLL_MILLIS : IDLE_POLL_MILLIS);
  }

  /** The offsets for the group, which serve only lag tools: the database holds the real ones. */
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    Map<TopicPartition, OffsetAndMetadata> applied = new HashMap<>();
    consumed.forEach(
        (partition, offset) -> {
          Lane lane = inbox.byPartition().get(partition);
          if (lane != null) {
            lane.consumed(offset.offset());
            if (lane.applied() >= 0) {
              applied.put(
                  partition, new OffsetAndMetadata(Math.min(lane.applied(), offset.offset())));
            }
          }
        });
    inbox.wakeWriter();
    return applied;
  }
}

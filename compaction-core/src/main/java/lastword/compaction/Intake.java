package lastword.compaction;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Takes one poll's records into a replica, and lets reads see the replica once it is complete. */
final class Intake {
  private final Feed feed;
  private final Contents<?, ?> contents;
  private final Counts counts;
  private final Confirmation confirmation;

  Intake(Feed feed, Contents<?, ?> contents, Counts counts, Confirmation confirmation) {
    this.feed = feed;
    this.contents = contents;
    this.counts = counts;
    this.confirmation = confirmation;
  }

  /** Returns the survey that reads have reached by this, if any. */
  @Nullable Survey read(Replica replica, boolean wait) {
    Poller.Poll poll = feed.poll(wait);
    long now = System.currentTimeMillis();
    List<Survey> shown = new ArrayList<>();
    contents.change(
        replica,
        changes -> {
          apply(replica, poll.records(), now, changes);
          List<Long> positions = poll.positions();
          for (int p = 0; p < positions.size(); p++) {
            if (positions.get(p) >= 0) {
              replica.reached(p, positions.get(p), now);
            }
          }
          Survey survey = replica.settle(changes);
          if (survey != null
              && survey.loaded()
              && confirmation.accepts(survey, replica.skippedAt())) {
            contents.show(replica);
            shown.add(survey);
          }
        });
    return shown.isEmpty() ? null : shown.get(0);
  }

  private void apply(
      Replica replica,
      ConsumerRecords<ByteBuffer, ByteBuffer> records,
      long now,
      Rows.Changes changes) {
    boolean beside = contents.showsAnother(replica);
    byte[][] batch = new byte[Table.BATCH][];
    for (TopicPartition partition : records.partitions()) {
      List<ConsumerRecord<ByteBuffer, ByteBuffer>> run = records.records(partition);
      for (int from = 0; from < run.size(); from += Table.BATCH) {
        int count = pack(run, from, batch);
        for (int i = 0; beside && i < count; i++) {
          batch[i] = contents.shared(batch[i]);
        }
        replica.apply(partition.partition(), batch, count, now, changes);
      }
    }
    counts.records.addAndGet(records.count());
  }

  /** Fills the batch with the entries of the next records, and returns their number. */
  private int pack(List<ConsumerRecord<ByteBuffer, ByteBuffer>> run, int from, byte[][] batch) {
    int count = 0;
    int tombstones = 0;
    for (int i = from; i < Math.min(run.size(), from + batch.length); i++) {
      ConsumerRecord<ByteBuffer, ByteBuffer> record = run.get(i);
      // A record with no key is from before the topic was compacted, and the cleaner drops it.
      if (record.key() != null) {
        batch[count++] =
            Entry.of(
                record.key(),
                record.value(),
                record.partition(),
                record.offset(),
                record.timestamp());
        tombstones += record.value() == null ? 1 : 0;
      }
    }
    counts.tombstones.addAndGet(tombstones);
    return count;
  }
}

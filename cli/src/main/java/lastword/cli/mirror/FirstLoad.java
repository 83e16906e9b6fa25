package lastword.cli.mirror;

import static lastword.cli.terminal.Words.count;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import lastword.cli.terminal.Terminal;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.TopicScan;
import lastword.local.connect.Json;
import lastword.postgres.TableName;
import lastword.postgres.shape.TableShape;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Follows the rows that the tables held at the start: first into Kafka, then into the copy. */
final class FirstLoad {
  /** A sink further behind than this has real records ahead of it, and not only markers. */
  private static final long NEAR = 1000;

  private final ConnectorConfigs configs;
  private final Cluster cluster;
  private final Terminal terminal;
  private @Nullable Map<TopicPartition, Long> loadedUpTo;
  private boolean complete;
  private boolean resumed = true;

  FirstLoad(ConnectorConfigs configs, Cluster cluster, Terminal terminal) {
    this.configs = configs;
    this.cluster = cluster;
    this.terminal = terminal;
  }

  boolean isComplete() {
    return complete;
  }

  void step(List<CatalogEntry> entries) {
    if (loadedUpTo == null) {
      followSource(entries);
    } else if (!complete) {
      followSink(loadedUpTo, entries.size());
    }
  }

  private void followSource(List<CatalogEntry> entries) {
    List<TableShape> tables = configs.parts().source().tables();
    List<TableName> loaded =
        entries.stream().filter(CatalogEntry::loaded).map(Mirror::table).toList();
    long done = tables.stream().map(TableShape::name).filter(loaded::contains).count();
    List<TopicPartition> partitions =
        cluster.describe(entries.stream().map(CatalogEntry::topic).toList()).values().stream()
            .flatMap(topic -> topic.topicPartitions().stream())
            .toList();
    Map<TopicPartition, Long> ends = cluster.endOffsets(partitions);
    if (done == tables.size()) {
      loadedUpTo = ends;
      return;
    }
    resumed = false;
    long estimate = tables.stream().mapToLong(TableShape::estimatedRows).sum();
    terminal.progress(
        "First load: %d of %s, %s in Kafka%s"
            .formatted(
                done,
                count(tables.size(), "table"),
                count(ends.values().stream().mapToLong(end -> end).sum(), "record"),
                estimate > 0 ? " for about " + count(estimate, "row") : ""));
  }

  private void followSink(Map<TopicPartition, Long> ends, int tables) {
    Map<TopicPartition, Long> applied = new HashMap<>(cluster.startOffsets(ends.keySet()));
    for (Json offset : configs.parts().worker().offsets(configs.sinkName())) {
      Json where = offset.get("partition");
      int partition = Integer.parseInt(where.get("kafka_partition").text());
      applied.replace(
          new TopicPartition(where.get("kafka_topic").text(), partition),
          Long.parseLong(offset.get("offset").get("kafka_offset").text()));
    }
    applied.entrySet().removeIf(at -> at.getValue() >= ends.getOrDefault(at.getKey(), 0L));
    List<Long> behind =
        applied.entrySet().stream()
            .map(at -> ends.getOrDefault(at.getKey(), 0L) - at.getValue())
            .toList();
    if (behind.stream().allMatch(gap -> gap < NEAR) && !holdsRecords(applied, ends)) {
      complete = true;
      terminal.say(
          (resumed
                  ? "Resumed: the first load of %s is complete."
                  : "The first load of %s is complete.")
              .formatted(count(tables, "table")));
    } else {
      long left = behind.stream().mapToLong(gap -> gap).sum();
      terminal.progress("Writing the copy: about " + count(left, "record") + " to go");
    }
  }

  /** A sink never commits past the transaction markers or aborted records that end a topic. */
  private boolean holdsRecords(Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
    Map<TopicPartition, Long> open = new HashMap<>(ends);
    open.keySet().retainAll(starts.keySet());
    AtomicBoolean found = new AtomicBoolean();
    try (KafkaConsumer<byte[], byte[]> reader = cluster.reader(true)) {
      reader.assign(open.keySet());
      starts.forEach(reader::seek);
      TopicScan.readOn(
          reader,
          open,
          record -> {
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            if (record.offset() < open.getOrDefault(partition, 0L)) {
              found.set(true);
            }
          });
    }
    return found.get();
  }
}

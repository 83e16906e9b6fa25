package lastword.sink.gap;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.TopicInfo;
import lastword.sink.config.SinkConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * What the sink knows of its topics and the catalog, as of its last look. Blind with no kafka.*
 * settings.
 */
public final class Watch implements AutoCloseable {
  /** A topic's settings. */
  record Policy(boolean compacts, boolean expires, long tombstoneMillis) {}

  private static final long MAX_PAUSE_NANOS = Duration.ofMillis(50).toNanos();
  private static final long RENEW_AFTER_NANOS = Catalog.NOTICE.toNanos() * 4 / 5;

  private final @Nullable Cluster cluster;
  private final @Nullable Catalog catalog;
  private final Map<String, TopicInfo> topics = new HashMap<>();
  private final Map<String, Policy> policies = new HashMap<>();
  private final Map<TopicPartition, Long> starts = new HashMap<>();
  private final Map<TopicPartition, Long> ends = new HashMap<>();
  private final Set<TopicPartition> staleStarts = new HashSet<>();

  /** When each partition last had records. */
  private final Map<TopicPartition, Long> flowing = new HashMap<>();

  private long lookedAt;
  private long lookedAtMillis;
  private @Nullable Renewal renewal;
  private @Nullable KafkaConsumer<byte[], byte[]> reader;

  public Watch(SinkConfig config) {
    cluster = config.kafka.isEmpty() ? null : new Cluster(config.kafka);
    catalog = cluster == null ? null : new Catalog(cluster, config.catalogTopic);
  }

  boolean isBlind() {
    return cluster == null;
  }

  Cluster cluster() {
    return requireNonNull(cluster);
  }

  /** One consumer of committed records, for one use at a time. */
  KafkaConsumer<byte[], byte[]> reader() {
    reader = reader == null ? cluster().reader(true) : reader;
    return reader;
  }

  /** Ids and the catalog, which must hold for the records about to be applied. */
  public void look(Collection<TopicPartition> partitions) {
    if (cluster == null || catalog == null || partitions.isEmpty()) {
      return;
    }
    long began = System.nanoTime();
    long beganMillis = System.currentTimeMillis();
    Set<String> names = partitions.stream().map(TopicPartition::topic).collect(toSet());
    Map<String, TopicInfo> found = cluster.describe(names);
    names.forEach(topics::remove);
    topics.putAll(found);
    catalog.refresh();
    renewal = null;
    lookedAt = began;
    lookedAtMillis = beganMillis;
    staleStarts.addAll(partitions);
  }

  /**
   * Whether the last look holds for these partitions' records, which have arrived by now. Only in a
   * steady flow: a pause is what a topic that was deleted and made again looks like.
   */
  public boolean stillHolds(Collection<TopicPartition> partitions) {
    long now = System.nanoTime();
    boolean steady = true;
    for (TopicPartition partition : partitions) {
      Long before = flowing.put(partition, now);
      steady &= before != null && now - before < MAX_PAUSE_NANOS && exists(partition);
    }
    staleStarts.addAll(partitions);
    if (steady && !partitions.isEmpty()) {
      renew(now);
    }
    // The monotonic clock stands still while a machine is suspended.
    return steady
        && now - lookedAt < Catalog.NOTICE.toNanos()
        && System.currentTimeMillis() - lookedAtMillis < Catalog.NOTICE.toMillis();
  }

  /** Extends the last look before it runs out. Where anything is new, it is left to run out. */
  private void renew(long now) {
    if (renewal != null) {
      if (renewal.isAnswered() && renewal.confirms(topics)) {
        lookedAt = renewal.askedAt;
        lookedAtMillis = renewal.askedAtMillis;
        renewal = null;
      }
    } else if (catalog != null && catalog.exists() && now - lookedAt > RENEW_AFTER_NANOS) {
      Set<String> names = flowing.keySet().stream().map(TopicPartition::topic).collect(toSet());
      renewal = new Renewal(cluster(), catalog, names);
    }
  }

  /** Has the next records wait for a look. */
  public void doubt() {
    flowing.clear();
  }

  /** Also settings, and first and end offsets. */
  public void survey(Collection<TopicPartition> partitions) {
    Set<TopicPartition> assigned = Set.copyOf(partitions);
    flowing.keySet().retainAll(assigned);
    staleStarts.retainAll(assigned);
    look(partitions);
    lookAtStarts();
    if (cluster != null && !partitions.isEmpty()) {
      List<TopicPartition> existing = existing(partitions);
      cluster
          .configs(existing.stream().map(TopicPartition::topic).collect(toSet()))
          .forEach(
              (topic, settings) -> {
                String cleanup = settings.getOrDefault("cleanup.policy", "delete");
                policies.put(
                    topic,
                    new Policy(
                        cleanup.contains("compact"),
                        cleanup.contains("delete"),
                        Long.parseLong(settings.getOrDefault("delete.retention.ms", "86400000"))));
              });
      ends.clear();
      ends.putAll(cluster.endOffsets(existing));
    }
  }

  private List<TopicPartition> existing(Collection<TopicPartition> partitions) {
    return partitions.stream().filter(this::exists).toList();
  }

  public boolean exists(TopicPartition partition) {
    TopicInfo topic = topics.get(partition.topic());
    return cluster == null || (topic != null && partition.partition() < topic.partitions());
  }

  @Nullable TopicInfo topic(String name) {
    return topics.get(name);
  }

  Policy policy(String topic) {
    return policies.getOrDefault(topic, new Policy(false, true, 0));
  }

  /** Makes {@link #start} newer than the last look, and than the records in hand. */
  public void lookAtStarts() {
    if (cluster != null && !staleStarts.isEmpty()) {
      starts.putAll(cluster.startOffsets(existing(staleStarts)));
      staleStarts.clear();
    }
  }

  public long start(TopicPartition partition) {
    return starts.getOrDefault(partition, 0L);
  }

  /** As of the last survey; negative if unknown. */
  long end(TopicPartition partition) {
    return ends.getOrDefault(partition, -1L);
  }

  /** The source's entry, if it describes this very topic and not an earlier one of its name. */
  public Optional<CatalogEntry> entry(String name) {
    TopicInfo topic = topics.get(name);
    return anyEntry(name).filter(entry -> topic != null && entry.topicId().equals(topic.id()));
  }

  /**
   * Whether the topic is gone, or made anew and not yet described. Its table is then best left
   * alone.
   */
  public boolean isInFlux(String name) {
    return cluster != null
        && (!topics.containsKey(name) || (anyEntry(name).isPresent() && entry(name).isEmpty()));
  }

  /** Whether a source owns the name, and has yet to put every row in the topic. */
  boolean isLoading(String name) {
    return anyEntry(name).isPresent() && !entry(name).map(CatalogEntry::loaded).orElse(false);
  }

  private Optional<CatalogEntry> anyEntry(String name) {
    return catalog == null ? Optional.empty() : catalog.entry(name);
  }

  @Override
  public void close() {
    try (Cluster closing = cluster;
        Catalog closingToo = catalog) {
      if (reader != null) {
        reader.close();
      }
    }
  }
}

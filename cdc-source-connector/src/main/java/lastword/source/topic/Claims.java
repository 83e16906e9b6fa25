package lastword.source.topic;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.TopicInfo;
import lastword.postgres.Refusal;
import lastword.source.config.SourceConfig;
import lastword.source.offset.TableState;
import lastword.source.table.Keys;
import lastword.source.table.Layout;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Creates the topics that are missing, and refuses those that the source must not write to. */
public final class Claims {
  private static final String MAX_BYTES = "max.message.bytes";
  private static final String START_OVER =
      "Delete the topic and restart the task to load it again, or change topic.name.format.";

  private final Cluster cluster;
  private final Catalog catalog;
  private final SourceConfig config;

  /** The topics that this task has written to, and for which records may be on their way. */
  private final Map<String, TopicInfo> inUse = new HashMap<>();

  public Claims(Cluster cluster, Catalog catalog, SourceConfig config) {
    this.cluster = cluster;
    this.catalog = catalog;
    this.config = config;
  }

  /** Makes sure of the catalog's own topic, and reads it. */
  public void openCatalog() {
    NewTopic wanted = config.topicCreation.catalogTopic(config.catalogTopic);
    Map<String, String> settings = cluster.configs(List.of(wanted.name())).get(wanted.name());
    if (settings == null) {
      cluster.create(List.of(wanted));
    } else if (!isCompacted(settings)) {
      cluster.configure(wanted.name(), wanted.configs());
    }
    catalog.refresh();
  }

  /** Call {@link #openCatalog} first. */
  public Map<String, Claim> claim(List<Layout> layouts, Map<String, TableState> stored) {
    List<String> names = layouts.stream().map(Layout::topic).toList();
    Map<String, TopicInfo> topics = cluster.describe(names);
    topics.putAll(
        cluster.create(
            names.stream().filter(name -> !topics.containsKey(name)).map(this::newTopic).toList()));
    Map<String, Map<String, String>> settings = cluster.configs(names);
    Map<String, Long> purged = new HashMap<>();
    cluster
        .startOffsets(
            topics.values().stream().flatMap(topic -> topic.topicPartitions().stream()).toList())
        .forEach((partition, start) -> purged.merge(partition.topic(), start, Long::sum));
    Map<String, Claim> claims = new HashMap<>();
    for (Layout layout : layouts) {
      String name = layout.topic();
      if (!settings.containsKey(name)) {
        throw new UnknownTopicOrPartitionException("Topic " + name + " is being made or deleted");
      }
      claims.put(
          name,
          claim(
              layout,
              requireNonNull(topics.get(name)),
              settings.get(name),
              stored.get(name),
              purged.getOrDefault(name, 0L)));
    }
    return claims;
  }

  /** The catalog now says that these topics, and no others, are being written by this task. */
  public void use(Map<String, Claim> claims) {
    inUse.clear();
    claims.forEach((name, claim) -> inUse.put(name, claim.topic()));
  }

  private NewTopic newTopic(String name) {
    NewTopic topic = config.topicCreation.dataTopic(name);
    TopicInfo deleted = inUse.get(name);
    return deleted == null
        ? topic
        : new NewTopic(name, deleted.partitions(), topic.replicationFactor())
            .configs(topic.configs());
  }

  private Claim claim(
      Layout layout,
      TopicInfo topic,
      Map<String, String> settings,
      @Nullable TableState state,
      long purged) {
    String name = topic.name();
    Keys keys = new Keys(layout, config.keyFormat, config.partitioner, topic.partitions());
    CatalogEntry entry = catalog.entry(name).orElse(null);
    long generation = entry == null ? 0 : entry.generation();
    boolean current = entry != null && entry.topicId().equals(topic.id());
    boolean inOffset = state != null && state.claim().equals(Claim.digest(topic, keys));
    boolean ours =
        entry == null
            ? inOffset || (state != null && inUse.containsKey(name))
            : entry.owner().connector().equals(config.connector);
    boolean same =
        entry == null ? inOffset : ours && current && entry.keys().equals(keys.description());
    if (same && isCompacted(settings)) {
      return new Claim(
          topic, keys, maxBytes(name, settings), entry, generation, false, false, purged);
    }
    boolean empty =
        cluster
            .startOffsets(topic.topicPartitions())
            .equals(cluster.endOffsets(topic.topicPartitions()));
    boolean remade = ours && !current && !same;
    if (entry != null
        && current
        && !ours
        && (inUse.containsKey(name) || (!empty && !config.adopt))) {
      throw new Refusal(
          "Topic %s belongs to connector %s. Change topic.name.format; or delete that connector and set topic.adopt=true."
              .formatted(name, entry.owner().connector()));
    }
    if (!empty && !remade) {
      if (!isCompacted(settings)) {
        throw new Refusal(
            "Topic %s has records and cleanup.policy=%s, so rows may have expired. %s"
                .formatted(name, settings.get("cleanup.policy"), START_OVER));
      }
      if (entry != null && ours) {
        throw new Refusal(
            "Topic %s has %s, and %s now needs %s. Old values would be stranded. %s"
                .formatted(
                    name,
                    describe(entry.keys()),
                    layout.table().name(),
                    describe(keys.description()),
                    START_OVER));
      }
      if (!config.adopt) {
        throw new Refusal(
            "Topic %s has records that this connector did not write. Change topic.name.format, delete the topic, or set topic.adopt=true."
                .formatted(name));
      }
    }
    TopicInfo ready = prepare(topic, settings, empty);
    keys = new Keys(layout, config.keyFormat, config.partitioner, ready.partitions());
    return new Claim(ready, keys, maxBytes(name, settings), null, generation, true, !empty, purged);
  }

  /** Puts right a topic that the broker made for a client that asked too early. */
  private TopicInfo prepare(TopicInfo topic, Map<String, String> settings, boolean empty) {
    NewTopic wanted = newTopic(topic.name());
    if (!isCompacted(settings)) {
      cluster.configure(topic.name(), wanted.configs());
    }
    // Records on their way to a partition that is gone would block the producer for ever.
    boolean mayGrow = inUse.containsKey(topic.name()) || (empty && !isCompacted(settings));
    if (!mayGrow || wanted.numPartitions() <= topic.partitions()) {
      return topic;
    }
    NewPartitions more = NewPartitions.increaseTo(wanted.numPartitions());
    Cluster.await(cluster.admin().createPartitions(Map.of(topic.name(), more)).all());
    return new TopicInfo(topic.name(), topic.id(), wanted.numPartitions());
  }

  /** Keeps the topic's limit up with the producer's, so that one setting admits a large row. */
  private int maxBytes(String topic, Map<String, String> settings) {
    int limit = Integer.parseInt(settings.getOrDefault(MAX_BYTES, "1048588"));
    int wanted = config.connect.maxRequestBytes().orElse(0);
    if (wanted > limit) {
      cluster.configure(topic, Map.of(MAX_BYTES, Integer.toString(wanted)));
    }
    return Math.max(limit, wanted);
  }

  private static String describe(CatalogEntry.Keys keys) {
    return "keys (%s) in key.format=%s, placed by %s in %d partitions"
        .formatted(keys.signature(), keys.format(), keys.partitioner(), keys.partitions());
  }

  private static boolean isCompacted(Map<String, String> settings) {
    return "compact".equals(settings.get("cleanup.policy"));
  }
}

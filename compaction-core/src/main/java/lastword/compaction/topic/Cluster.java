package lastword.compaction.topic;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/**
 * One Kafka cluster: its topics, and clients for it. Calls block, may come from any thread, and
 * throw Kafka's own exceptions.
 */
public final class Cluster implements AutoCloseable {
  private final Map<String, Object> settings;
  private final Admin admin;

  /** {@code settings} are those that every kind of client shares: addresses and security. */
  public Cluster(Map<String, ?> settings) {
    this.settings = new HashMap<>(settings);
    this.admin = connect(this.settings);
  }

  private static Admin connect(Map<String, Object> settings) {
    try {
      return Admin.create(settings);
    } catch (KafkaException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        // Kafka quotes the word at which it gave up, which may be part of a password.
        if (String.valueOf(cause.getMessage()).matches("(?s).*(JAAS config|No LoginModule).*")) {
          throw new ConfigException(
              "sasl.jaas.config is missing or unreadable, or its login module is not installed."
                  + " Write it as MODULE required username=\"...\" password=\"...\"; with the"
                  + " semicolon.");
        }
      }
      throw e;
    }
  }

  public Admin admin() {
    return admin;
  }

  /** The topics that exist among these. */
  public Map<String, TopicInfo> describe(Collection<String> topics) {
    Map<String, TopicInfo> found = new HashMap<>();
    admin
        .describeTopics(topics)
        .topicNameValues()
        .forEach(
            (name, future) ->
                ifPresent(future, "Describe", name)
                    .ifPresent(topic -> found.put(name, TopicInfo.of(topic))));
    return found;
  }

  /** The settings in force, defaults included, of the topics that exist among these. */
  public Map<String, Map<String, String>> configs(Collection<String> topics) {
    List<ConfigResource> resources = topics.stream().map(Cluster::resource).toList();
    Map<String, Map<String, String>> found = new HashMap<>();
    admin
        .describeConfigs(resources)
        .values()
        .forEach(
            (resource, future) ->
                ifPresent(future, "DescribeConfigs", resource.name())
                    .ifPresent(config -> found.put(resource.name(), values(config))));
    return found;
  }

  private static Map<String, String> values(Config config) {
    return config.entries().stream()
        .filter(entry -> entry.value() != null)
        .collect(Collectors.toMap(ConfigEntry::name, ConfigEntry::value));
  }

  /** Creates those that are missing, and returns once the cluster describes them all. */
  public Map<String, TopicInfo> create(Collection<NewTopic> topics) {
    for (Map.Entry<String, KafkaFuture<Void>> created :
        admin.createTopics(topics).values().entrySet()) {
      try {
        await(created.getValue(), "Create", created.getKey());
      } catch (TopicExistsException madeMeanwhile) {
        // Whoever made it, the caller checks what it is.
      }
    }
    List<String> names = topics.stream().map(NewTopic::name).toList();
    for (int attempt = 0; attempt < 500; attempt++) {
      Map<String, TopicInfo> found = describe(names);
      if (found.size() == names.size()) {
        return found;
      }
      // The controller answers before the brokers have heard.
      LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
    throw new UnknownTopicOrPartitionException("New topics did not appear: " + names);
  }

  public void configure(String topic, Map<String, String> configs) {
    List<AlterConfigOp> changes = new ArrayList<>();
    configs.forEach(
        (name, value) ->
            changes.add(new AlterConfigOp(new ConfigEntry(name, value), AlterConfigOp.OpType.SET)));
    await(
        admin.incrementalAlterConfigs(Map.of(resource(topic), changes)).all(),
        "AlterConfigs",
        topic);
  }

  public Map<TopicPartition, Long> startOffsets(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.earliest());
  }

  /** The high watermarks, which count records of open transactions too. */
  public Map<TopicPartition, Long> endOffsets(Collection<TopicPartition> partitions) {
    return offsets(partitions, OffsetSpec.latest());
  }

  private Map<TopicPartition, Long> offsets(
      Collection<TopicPartition> partitions, OffsetSpec spec) {
    Map<TopicPartition, OffsetSpec> asked = new HashMap<>();
    partitions.forEach(partition -> asked.put(partition, spec));
    Map<TopicPartition, Long> offsets = new HashMap<>();
    await(admin.listOffsets(asked).all())
        .forEach((partition, info) -> offsets.put(partition, info.offset()));
    return offsets;
  }

  /** A consumer with no group, for reading partitions from their start. */
  public KafkaConsumer<byte[], byte[]> reader(boolean committedOnly) {
    Map<String, Object> config = new HashMap<>(settings);
    config.remove("group.id");
    config.put("enable.auto.commit", "false");
    config.put("allow.auto.create.topics", "false");
    config.put("auto.offset.reset", "earliest");
    config.put("isolation.level", committedOnly ? "read_committed" : "read_uncommitted");
    config.putIfAbsent("max.poll.records", "10000");
    // A fetch that waits at the end of the log holds up the next request on its connection.
    config.put("fetch.max.wait.ms", "10");
    return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  public KafkaProducer<byte[], byte[]> writer() {
    Map<String, Object> config = new HashMap<>(settings);
    config.put("acks", "all");
    config.putIfAbsent("linger.ms", "0");
    // A new partition that refuses a first batch and takes the second never takes the first.
    config.put("max.in.flight.requests.per.connection", "1");
    return new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Waits for a client's answer, and throws the cause of a failure itself. */
  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e.getCause());
    }
  }

  /** Kafka's own refusal names neither the operation nor, mostly, the topic. */
  private static <T> T await(Future<T> future, String operation, String topic) {
    try {
      return await(future);
    } catch (TopicAuthorizationException e) {
      throw new TopicAuthorizationException(
          "the login lacks %s on topic %s.".formatted(operation, topic), Set.of(topic));
    }
  }

  private static <T> Optional<T> ifPresent(Future<T> future, String operation, String topic) {
    try {
      return Optional.of(await(future, operation, topic));
    } catch (UnknownTopicOrPartitionException absent) {
      return Optional.empty();
    }
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
  }
}

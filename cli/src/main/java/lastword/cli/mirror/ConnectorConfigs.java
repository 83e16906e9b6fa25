package lastword.cli.mirror;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.cli.database.Source;
import lastword.cli.embedded.Parts;
import lastword.postgres.Digest;
import lastword.postgres.SlotNames;

/** The names and configs of a mirror's two connectors. */
record ConnectorConfigs(Parts parts) {
  static final String PREFIX = "lastword-";
  static final String SOURCE_CLASS = "lastword.source.CdcSourceConnector";
  static final String SINK_CLASS = "lastword.sink.KvSinkConnector";
  static final String EXACTLY_ONCE = "exactly.once.support";

  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

  String sourceName() {
    return sourceName(parts.source(), parts.kafka().id());
  }

  static String sourceName(Source source, String kafkaId) {
    return PREFIX + "source-" + Digest.of(source.id(), kafkaId);
  }

  /** Another target has another name: it must not start from the offsets of this one's group. */
  String sinkName() {
    return PREFIX
        + "sink-"
        + Digest.of(parts.source().id(), parts.kafka().id(), parts.target().id());
  }

  String slot() {
    return slot(parts.source(), parts.kafka().id());
  }

  static String slot(Source source, String kafkaId) {
    return SlotNames.forConnector(
        sourceName(source, kafkaId), source.login().endpoint().database());
  }

  Map<String, String> source() {
    Map<String, String> config = common(sourceName(), SOURCE_CLASS, parts.sourceAccess());
    config.put("tables", parts.source().patterns());
    config.put("slot.name", slot());
    config.put(EXACTLY_ONCE, "required");
    config.put(
        "topic.creation.default.replication.factor", String.valueOf(parts.kafka().replicas()));
    config.put("topic.creation.default.partitions", "-1");
    config.put("topic.creation.default.cleanup.policy", "compact");
    config.put("producer.override.batch.size", "262144");
    config.put("producer.override.linger.ms", "5");
    config.put("producer.override.compression.type", "lz4");
    return config;
  }

  Map<String, String> sink(List<String> topics) {
    Map<String, String> config = common(sinkName(), SINK_CLASS, parts.sinkAccess());
    config.put("topics", String.join(",", topics));
    config.put("table.name.format", "${schema}.${table}");
    config.put("consumer.override.isolation.level", "read_committed");
    config.put("consumer.override.allow.auto.create.topics", "false");
    config.put("consumer.override.max.poll.records", "10000");
    config.put("consumer.override.max.partition.fetch.bytes", "8388608");
    config.put("consumer.override.metadata.max.age.ms", "5000");
    return config;
  }

  private Map<String, String> common(String name, String type, Map<String, String> access) {
    Map<String, String> config = new HashMap<>(access);
    config.put("name", name);
    config.put("connector.class", type);
    config.put("kafka.bootstrap.servers", parts.kafka().servers());
    config.put("key.converter", BYTES);
    config.put("value.converter", BYTES);
    return config;
  }
}

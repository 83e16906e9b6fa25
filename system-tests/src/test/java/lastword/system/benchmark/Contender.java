package lastword.system.benchmark;

import java.util.HashMap;
import java.util.Map;
import lastword.system.harness.Database;

/** A product and the format of its records, with its best settings. */
record Contender(boolean ours, Format format) {
  enum Format {
    BYTES(""),
    STRUCTS(", Structs"),
    SCHEMAS(", schemas"),
    AVRO(", Avro");

    final String suffix;

    Format(String suffix) {
      this.suffix = suffix;
    }
  }

  static final Contender LASTWORD = new Contender(true, Format.BYTES);
  static final Contender DEBEZIUM = new Contender(false, Format.SCHEMAS);

  String name() {
    return (ours ? "lastword" : "Debezium") + format.suffix;
  }

  /** The topic that the source of this name fills. */
  static String topic(String source) {
    return source + ".public.orders";
  }

  Map<String, String> source(Bench bench, Database from) {
    Map<String, String> config = common(bench, "source", ours);
    String name = config.get("name");
    config.put("slot.name", name);
    config.put("publication.name", name);
    if (ours) {
      config.putAll(connection(bench, from));
      config.put("connector.class", "lastword.source.CdcSourceConnector");
      config.put("tables", "orders");
      config.put("topic.name.format", name + ".${schema}.${table}");
      return config;
    }
    bench.topics.createCompacted(topic(name), 1);
    config.put("connector.class", "io.debezium.connector.postgresql.PostgresConnector");
    config.put("database.hostname", from.cluster().host());
    config.put("database.port", "" + from.cluster().port());
    config.put("database.dbname", from.name());
    config.put("database.user", from.cluster().user());
    config.put("database.password", from.cluster().password());
    config.put("topic.prefix", name);
    config.put("table.include.list", "public.orders");
    config.put("plugin.name", "pgoutput");
    config.put("max.batch.size", "8192");
    config.put("max.queue.size", "32768");
    config.put("poll.interval.ms", "5");
    config.put("transforms", "flat");
    config.put("transforms.flat.type", "io.debezium.transforms.ExtractNewRecordState");
    config.put("transforms.flat.delete.tombstone.handling.mode", "delete-to-tombstone");
    return config;
  }

  Map<String, String> sink(Bench bench, String topic, Database to) {
    Map<String, String> config = common(bench, "sink", format == Format.BYTES);
    config.put("topics", topic);
    if (ours) {
      config.putAll(connection(bench, to));
      config.put("connector.class", "lastword.sink.KvSinkConnector");
      config.put("consumer.override.isolation.level", "read_committed");
      return config;
    }
    config.put("connector.class", "io.debezium.connector.jdbc.JdbcSinkConnector");
    config.put("connection.url", to.jdbcUrl() + "?stringtype=unspecified");
    config.put("connection.username", to.cluster().user());
    config.put("connection.password", to.cluster().password());
    config.put("collection.name.format", "orders");
    config.put("insert.mode", "upsert");
    config.put("delete.enabled", "true");
    config.put("primary.key.mode", "record_key");
    config.put("batch.size", "10000");
    config.put("use.reduction.buffer", "true");
    config.put("dialect.postgres.unnest.insert.enabled", "true");
    return config;
  }

  /** The client settings that everyone gets, and the converters. */
  Map<String, String> common(Bench bench, String kind, boolean keysAsBytes) {
    Map<String, String> config = new HashMap<>();
    config.put("name", bench.rig.name(kind));
    if (kind.equals("sink")) {
      config.put("consumer.override.max.poll.records", "10000");
      config.put("consumer.override.max.partition.fetch.bytes", "8388608");
    } else {
      config.put("producer.override.batch.size", "262144");
      config.put("producer.override.linger.ms", "5");
      config.put("producer.override.compression.type", "lz4");
    }
    config.putAll(converter(bench, "key.converter", keysAsBytes ? Format.BYTES : format));
    config.putAll(converter(bench, "value.converter", format));
    return config;
  }

  private static Map<String, String> converter(Bench bench, String setting, Format format) {
    return switch (format) {
      case BYTES -> Map.of(setting, "org.apache.kafka.connect.converters.ByteArrayConverter");
      case AVRO -> bench.registry.settings(setting);
      case STRUCTS, SCHEMAS ->
          Map.of(
              setting,
              "org.apache.kafka.connect.json.JsonConverter",
              setting + ".schemas.enable",
              "" + (format == Format.SCHEMAS));
    };
  }

  private static Map<String, String> connection(Bench bench, Database database) {
    return Map.of(
        "connection.url",
        database.url(),
        "kafka.bootstrap.servers",
        bench.kafka.bootstrapServers());
  }
}

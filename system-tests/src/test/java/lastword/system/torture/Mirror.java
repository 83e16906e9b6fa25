package lastword.system.torture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import lastword.compaction.CompactedCache;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.ResyncRequest;
import lastword.compaction.topic.Cluster;
import lastword.system.harness.Database;
import lastword.system.harness.Topics;
import lastword.system.harness.Waits;
import org.apache.kafka.common.serialization.Serdes;

/** Every {@link Table} with its topic, its copy and, for some, a cache. */
final class Mirror implements AutoCloseable {
  static final String SOURCE = "source";
  static final String SINK = "sink";
  static final String SLOT = "mirror";

  /** The connectors' sessions in a database. */
  static final String SESSIONS =
      "select pid from pg_stat_activity where application_name like 'lastword%' order by pid";

  final Stack stack;
  final Topics topics;
  final Map<Table, CompactedCache<String, String>> caches = new ConcurrentHashMap<>();

  /** Starts the servers, and makes the tables and their topics. */
  Mirror(Stack stack) throws IOException {
    this.stack = stack;
    stack.start();
    try (InputStream sql = Mirror.class.getResourceAsStream("/workload/torture.sql")) {
      origin().execute(new String(sql.readAllBytes(), UTF_8));
    }
    topics = new Topics(stack.broker.bootstrapServers());
    for (Table table : Table.values()) {
      topics.create(table.topic(), table == Table.PULSE ? 1 : 2, table.topicConfig());
    }
  }

  Database origin() {
    return stack.origin.database();
  }

  Database copy() {
    return stack.copy.database();
  }

  void deploy() {
    stack.connect().put(SOURCE, sourceConfig());
    stack.connect().put(SINK, sinkConfig());
    openCaches();
  }

  Map<String, String> sourceConfig() {
    Map<String, String> config = config("lastword.source.CdcSourceConnector", stack.origin);
    config.put("tables", all(Table::sql));
    config.put("slot.name", SLOT);
    // Slow enough for a fault to fall inside a backfill.
    config.put("backfill.rows.per.second", "3000");
    return config;
  }

  Map<String, String> sinkConfig() {
    Map<String, String> config = config("lastword.sink.KvSinkConnector", stack.copy);
    config.put("topics", all(Table::topic));
    config.put("tasks.max", "3");
    config.put("consumer.override.isolation.level", "read_committed");
    config.put(
        "consumer.override.partition.assignment.strategy",
        "org.apache.kafka.clients.consumer.RoundRobinAssignor");
    return config;
  }

  /** Each starts from the snapshot that the one before it left. */
  void openCaches() {
    closeCaches();
    for (Table table : List.of(Table.LEDGER, Table.ACCOUNTS)) {
      caches.put(
          table,
          CompactedCache.builder(Serdes.String(), Serdes.String())
              .topic(table.topic())
              .kafka(Map.of("bootstrap.servers", stack.broker.bootstrapServers()))
              .snapshotDirectory(stack.folder.resolve("cache-" + table.sql()))
              .build());
    }
  }

  void closeCaches() {
    caches.values().forEach(CompactedCache::close);
    caches.clear();
  }

  /** Inserts a row, and waits until the copy has it. */
  void writeThrough(String note) {
    origin().execute("insert into ledger (note) values ('%s')".formatted(note));
    // A writer may append to the note.
    Waits.until(
        () ->
            assertThat(copy().rows("select from ledger where rtrim(note, '+') = ?", note))
                .hasSize(1));
  }

  void stop(String connector) {
    stack.connect().stop(connector);
    Waits.until(
        () -> assertThat(stack.connect().status(connector).orElseThrow().tasks()).isEmpty());
  }

  /** As lastword resync does, without a JVM's start. */
  void askForResync(Table table, boolean acceptDatabase) {
    try (Cluster kafka = new Cluster(Map.of("bootstrap.servers", stack.broker.bootstrapServers()));
        Catalog catalog = new Catalog(kafka, Catalog.DEFAULT_TOPIC)) {
      catalog.refresh();
      long generation = catalog.entry(table.topic()).orElseThrow().generation();
      catalog.request(table.topic(), new ResyncRequest(generation, acceptDatabase));
    }
  }

  /** Returns whether there was a slot. Its reader comes back quickly, and so is ended in a loop. */
  boolean dropSlot() {
    return origin().value("select drop_slot(?)", SLOT).equals("t");
  }

  private Map<String, String> config(String type, Site site) {
    String bytes = "org.apache.kafka.connect.converters.ByteArrayConverter";
    return new HashMap<>(
        Map.of(
            "connector.class", type,
            "connection.url", site.relayedUrl(),
            "kafka.bootstrap.servers", stack.broker.bootstrapServers(),
            "key.converter", bytes,
            "value.converter", bytes));
  }

  private static String all(Function<Table, String> name) {
    return Stream.of(Table.values()).map(name).collect(joining(","));
  }

  @Override
  public void close() {
    closeCaches();
    topics.close();
  }
}

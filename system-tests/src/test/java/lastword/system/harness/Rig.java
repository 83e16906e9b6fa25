package lastword.system.harness;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.LocalPostgres;
import lastword.local.LocalWorker;
import lastword.local.Server;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * One test's databases, connectors and servers, removed when it ends. Logs stay in
 * system-tests/target/servers.
 *
 * <pre>{@code
 * @RegisterExtension final Rig rig = new Rig();
 *
 * Database db = rig.database();
 * db.execute("create table t (id int primary key)", "insert into t values (1)");
 * rig.deploy(rig.sourceConfig(db, "t"));
 * rig.await(() -> assertThat(rig.topics().lastValues(db.name() + ".public.t"))
 *     .isEqualTo(db.json("t", "id")));
 * }</pre>
 */
public final class Rig implements AfterEachCallback {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static final String BYTES = "org.apache.kafka.connect.converters.ByteArrayConverter";

  private final String catalogTopic = name("catalog");
  private final Leftovers made = new Leftovers();
  private Topics topics;

  /** A name that no other test uses, fit for a database, role, topic or connector. */
  public String name(String prefix) {
    return prefix + "_" + NAMES.incrementAndGet();
  }

  /** A folder for this test alone, not yet made. It stays after the test. */
  public Path folder(String prefix) {
    return Shared.FOLDER.resolve(name(prefix));
  }

  /** A new, empty database in the first shared cluster. */
  public Database database() {
    return sharedDatabase(Shared.first());
  }

  /** A new, empty database in the second shared cluster. */
  public Database secondDatabase() {
    return sharedDatabase(Shared.second());
  }

  /** A new, empty database in a private cluster. */
  public Database database(LocalPostgres server) {
    return create(Cluster.of(server));
  }

  /** A running Postgres that this test may stop, kill or freeze. */
  public LocalPostgres privatePostgres(Map<String, String> settings) {
    return started(Shared.newPostgres(name("postgres"), settings));
  }

  /** The same on the bundled binaries, which are 17 or newer whatever is installed. */
  public LocalPostgres recentPostgres(Map<String, String> settings) {
    return started(Shared.newBundledPostgres(name("postgres"), settings));
  }

  /** A running worker on the shared broker. Those given the same group.id form one cluster. */
  public LocalWorker privateWorker(Map<String, String> settings) {
    return privateWorker(settings, Jvm.QUICK);
  }

  public LocalWorker privateWorker(Map<String, String> settings, Jvm jvm) {
    kafka();
    return started(Shared.newWorker(name("private_worker"), settings, jvm));
  }

  public LocalKafka kafka() {
    return Shared.kafka();
  }

  /** The shared worker, which has exactly-once support. */
  public LocalWorker worker() {
    return Shared.worker();
  }

  public Topics topics() {
    if (topics == null) {
      topics = new Topics(kafka().bootstrapServers());
    }
    return topics;
  }

  /** The catalog topic in this test's configs. */
  public String catalogTopic() {
    return catalogTopic;
  }

  /** A source on the fast path, in a map that the test may change. */
  public Map<String, String> sourceConfig(Database database, String tables) {
    Map<String, String> config = config("lastword.source.CdcSourceConnector", "source", database);
    config.put("tables", tables);
    return config;
  }

  /** A sink on the fast path, in a map that the test may change. */
  public Map<String, String> sinkConfig(Database database, String... topics) {
    Map<String, String> config = config("lastword.sink.KvSinkConnector", "sink", database);
    config.put("topics", String.join(",", topics));
    config.put("consumer.override.isolation.level", "read_committed");
    // So that a topic which is created after the sink is noticed soon, and not created by it.
    config.put("consumer.override.metadata.max.age.ms", "1000");
    config.put("consumer.override.allow.auto.create.topics", "false");
    return config;
  }

  /** Deploys on the shared worker, under the config's {@code name}. Does not wait for tasks. */
  public Connector deploy(Map<String, String> config) {
    return deploy(worker(), config);
  }

  public Connector deploy(LocalWorker worker, Map<String, String> config) {
    Connector connector = new Connector(worker, config.get("name"), config);
    made.connectors.add(connector);
    connector.reconfigure(Map.of());
    return connector;
  }

  /** Repeats the assertion until it holds. Ends at once if a connector fails unexpectedly. */
  public void await(ThrowingRunnable assertion) {
    await(Waits.LIMIT, assertion);
  }

  public void await(Duration limit, ThrowingRunnable assertion) {
    Waits.until(limit, () -> made.connectors.forEach(Connector::checkNotFailed), assertion);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (topics != null) {
      topics.close();
    }
    made.remove();
  }

  private Map<String, String> config(String type, String prefix, Database database) {
    Map<String, String> config = new HashMap<>();
    config.put("name", name(prefix));
    config.put("connector.class", type);
    config.put("connection.url", database.jdbcUrl());
    config.put("connection.user", database.cluster().user());
    config.put("connection.password", database.cluster().password());
    config.put("kafka.bootstrap.servers", Shared.bootstrapServers());
    config.put("catalog.topic", catalogTopic);
    config.put("key.converter", BYTES);
    config.put("value.converter", BYTES);
    return config;
  }

  private <S extends Server> S started(S server) {
    made.privateServers.add(server);
    server.start();
    return server;
  }

  private Database sharedDatabase(Cluster cluster) {
    Database database = create(cluster);
    made.sharedDatabases.add(database);
    return database;
  }

  private Database create(Cluster cluster) {
    String name = name("db");
    cluster.database("postgres").execute("create database " + name);
    return cluster.database(name);
  }
}

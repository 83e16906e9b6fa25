package lastword.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import lastword.local.Folders;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.LocalPostgres;
import lastword.local.LocalWorker;
import lastword.local.Ports;
import lastword.local.Servers;
import lastword.system.harness.Build;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;

/** One Postgres, one broker and one worker, which contenders take turns to use. */
final class Bench implements AutoCloseable {
  static final int ROWS = Integer.getInteger("lastword.rows", 700_000);
  static final int ROUNDS = Integer.getInteger("lastword.rounds", 2);
  static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final String ONLY = System.getProperty("lastword.contenders", ".*");

  /** The collector's settings in Kafka's own start scripts. */
  private static final Jvm STOCK =
      new Jvm(
          "2g",
          List.of(
              "-Xms2g",
              "-XX:+UseG1GC",
              "-XX:MaxGCPauseMillis=20",
              "-XX:InitiatingHeapOccupancyPercent=35"),
          List.of(),
          Map.of());

  final Rig rig;
  final LocalPostgres postgres;
  final LocalKafka kafka;
  final LocalWorker worker;
  final Topics topics;
  final Registry registry = new Registry();
  private final Servers servers = new Servers();
  private final Path folder;

  Bench(Rig rig, boolean exactlyOnce) throws IOException {
    this.rig = rig;
    folder = Figures.FOLDER.resolve("servers");
    Folders.delete(folder);
    postgres =
        servers.add(
            new LocalPostgres(
                Build.INSTALLATION,
                folder.resolve("postgres"),
                Ports.free(),
                "benchmark",
                Map.of("shared_buffers", "2GB", "max_wal_size", "8GB")));
    kafka =
        servers.add(
            new LocalKafka(
                Build.INSTALLATION,
                folder.resolve("kafka"),
                Ports.free(),
                Ports.free(),
                Map.of(),
                STOCK));
    Map<String, String> settings = LocalWorker.settings(kafka.bootstrapServers(), "benchmark", 1);
    settings.put("exactly.once.source.support", exactlyOnce ? "enabled" : "disabled");
    settings.put("offset.flush.interval.ms", "5000");
    settings.put("plugin.path", Build.CHECKOUT.resolve("system-tests/target/plugins").toString());
    worker =
        servers.add(
            new LocalWorker(
                Build.INSTALLATION, folder.resolve("worker"), Ports.free(), settings, workerJvm()));
    servers.start(ready -> {});
    topics = new Topics(kafka.bootstrapServers());
  }

  private Jvm workerJvm() throws IOException {
    Path extras = folder.resolve("extras");
    Path services = Files.createDirectories(extras.resolve("META-INF/services"));
    Files.writeString(
        services.resolve("org.apache.kafka.connect.storage.Converter"), Registry.CONVERTER);
    ReadyBytes.installIn(extras);
    Jvm jvm =
        STOCK
            .withOptions("-Xlog:gc:file=" + gcLog())
            .withClassPath(
                Build.CHECKOUT.resolve("system-tests/target/avro") + "/*", extras.toString());
    String profiler = System.getProperty("lastword.worker.option");
    return profiler == null ? jvm : jvm.withOptions(profiler);
  }

  /** Whether the command line asks for this contender. */
  static boolean wants(String contender) {
    return contender.matches(ONLY);
  }

  Path gcLog() {
    return folder.resolve("gc.log");
  }

  /** A new database with the table orders, holding this many rows. */
  Database orders(long rows) throws IOException {
    Database database = rig.database(postgres);
    try (InputStream sql = Bench.class.getResourceAsStream("/workload/orders.sql")) {
      database.execute(new String(sql.readAllBytes(), UTF_8), "call add_orders(1, " + rows + ")");
    }
    return rows == 0 ? database : settle(database);
  }

  /** Does now what Postgres would otherwise do in the middle of somebody's turn. */
  Database settle(Database database) {
    database.execute("vacuum analyze orders", "checkpoint");
    return database;
  }

  void drop(Database database) {
    database
        .cluster()
        .database("postgres")
        .execute("drop database " + database.name() + " with (force)");
  }

  @Override
  public void close() {
    topics.close();
    servers.close();
    registry.close();
    Folders.delete(folder.resolve("postgres/data"));
    Folders.delete(folder.resolve("kafka/data"));
  }
}

package lastword.system.harness;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import lastword.local.Folders;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.LocalPostgres;
import lastword.local.LocalWorker;
import lastword.local.Ports;
import lastword.local.Server;
import lastword.local.Servers;

/** The servers that all tests share. Each starts on first use, and again if a test stopped it. */
final class Shared {
  /** Data and logs of the last run. */
  static final Path FOLDER =
      Build.CHECKOUT.resolve(
          "system-tests/target/servers/" + Integer.getInteger("lastword.fork", 0));

  static final String PASSWORD = "harness-s3cret";

  private static final Servers SERVERS = new Servers();
  private static final Map<String, Cluster> CONTAINERS = new HashMap<>();
  private static final boolean DOCKER =
      System.getenv("LASTWORD_PG_BIN") == null && Docker.answers();
  private static final LocalPostgres FIRST = SERVERS.add(newPostgres("postgres-1", Map.of()));
  private static final LocalPostgres SECOND = SERVERS.add(newPostgres("postgres-2", Map.of()));
  private static final LocalKafka KAFKA =
      SERVERS.add(
          new LocalKafka(
              Build.INSTALLATION,
              FOLDER.resolve("kafka"),
              Ports.free(),
              Ports.free(),
              Map.of("log.cleaner.backoff.ms", "200", "log.retention.check.interval.ms", "1000"),
              Jvm.QUICK));
  private static final LocalWorker WORKER = SERVERS.add(newWorker("worker", Map.of(), Jvm.QUICK));

  static {
    Folders.delete(FOLDER);
    Runtime.getRuntime().addShutdownHook(new Thread(Shared::end));
  }

  private Shared() {}

  static Cluster first() {
    return cluster(FIRST);
  }

  static Cluster second() {
    return cluster(SECOND);
  }

  static String bootstrapServers() {
    return KAFKA.bootstrapServers();
  }

  static LocalKafka kafka() {
    KAFKA.start();
    return KAFKA;
  }

  static LocalWorker worker() {
    if (!WORKER.isRunning() || !KAFKA.isRunning()) {
      Servers both = new Servers();
      both.add(KAFKA);
      both.add(WORKER);
      both.start(ready -> {});
    }
    return WORKER;
  }

  static LocalPostgres newPostgres(String name, Map<String, String> settings) {
    return new LocalPostgres(
        Build.INSTALLATION, FOLDER.resolve(name), Ports.free(), PASSWORD, settings);
  }

  static LocalPostgres newBundledPostgres(String name, Map<String, String> settings) {
    return new LocalPostgres(
        Build.INSTALLATION, FOLDER.resolve(name), Ports.free(), PASSWORD, settings, "bundled");
  }

  /** Its group is its name, unless the settings give a group.id. */
  static LocalWorker newWorker(String name, Map<String, String> settings, Jvm jvm) {
    Map<String, String> all =
        LocalWorker.settings(KAFKA.bootstrapServers(), settings.getOrDefault("group.id", name), 1);
    all.put("offset.flush.interval.ms", "1000");
    all.putAll(settings);
    return new LocalWorker(
        Build.WORKERS,
        FOLDER.resolve(name),
        Ports.free(),
        all,
        jvm.withOptions("-Djava.rmi.server.hostname=" + Ports.HOST));
  }

  private static synchronized Cluster cluster(LocalPostgres server) {
    if (DOCKER) {
      return CONTAINERS.computeIfAbsent(
          server.jdbcUrl(""), unused -> Docker.startPostgres(PASSWORD));
    }
    server.start();
    return Cluster.of(server);
  }

  private static void end() {
    // Their data is of no further use, and an orderly stop takes seconds.
    WORKER.kill();
    KAFKA.kill();
    SERVERS.all().forEach(Server::close);
  }
}

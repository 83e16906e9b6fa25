package lastword.system.docker;

import static lastword.system.docker.Sources.DOCKER;
import static lastword.system.docker.Sources.strings;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import lastword.local.Installation;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.LocalPostgres;
import lastword.local.LocalWorker;
import lastword.local.Ports;
import lastword.local.Server;
import lastword.local.Servers;
import lastword.local.connect.Json;
import lastword.system.harness.Build;
import lastword.system.harness.Cluster;
import lastword.system.harness.Database;

/**
 * The Compose stack as local processes. Every setting comes from the files under docker/; only
 * addresses and the image's folder are replaced.
 */
final class LocalCompose implements AutoCloseable {
  static final Path IMAGE = DOCKER.resolve("target/image");
  private static final Pattern ADDRESS = Pattern.compile("[\\w.]*:(9092|19092|19093|5432)\\b");

  final int metricsPort = Ports.free();
  final LocalKafka kafka;
  final LocalWorker worker;
  private final Json services = Sources.tree("compose.yaml").get("services");
  private final Map<String, Integer> ports = new HashMap<>();
  private final Servers servers = new Servers();

  LocalCompose(Path folder) throws IOException {
    String password = environment("shop").get("POSTGRES_PASSWORD");
    servers.add(
        new LocalPostgres(
            Build.INSTALLATION, folder.resolve("postgres"), port("5432"), password, Map.of()));
    kafka =
        servers.add(
            new LocalKafka(
                Build.INSTALLATION,
                folder.resolve("kafka"),
                port("9092"),
                port("19093"),
                brokerSettings(),
                Jvm.QUICK));
    worker =
        new LocalWorker(
            new Installation(Build.INSTALLATION.servers(), List.of()),
            folder.resolve("connect"),
            Ports.free(),
            workerSettings(),
            Jvm.QUICK.withEnvironment(environment("connect")).withOptions(agent(metricsPort)));
  }

  void start() {
    servers.start(ready -> {});
    servers.add(worker).start();
    for (String service : List.of("shop", "copy")) {
      Database database = database(service);
      database.cluster().database("postgres").execute("create database " + database.name());
      for (Json volume : services.get(service).get("volumes").items()) {
        if (volume.text().contains(":/docker-entrypoint-initdb.d/")) {
          database.execute(Sources.text(volume.text().split(":", 2)[0]));
        }
      }
    }
  }

  Database database(String service) {
    Map<String, String> environment = environment(service);
    return new Cluster(Ports.HOST, port("5432"), "postgres", environment.get("POSTGRES_PASSWORD"))
        .database(environment.get("POSTGRES_DB"));
  }

  /** The Dockerfile's option for the exporter. */
  static String agent(int port) {
    return Pattern.compile("-javaagent:[^\\\\\" ]+")
        .matcher(Sources.text("Dockerfile"))
        .results()
        .map(
            option ->
                inImage(option.group()).replace("=9404:", "=" + Ports.HOST + ":" + port + ":"))
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    worker.kill();
    kafka.kill();
    servers.all().forEach(Server::close);
  }

  /** As the apache/kafka image reads its variables. */
  private Map<String, String> brokerSettings() {
    Map<String, String> settings = new HashMap<>();
    environment("kafka")
        .forEach(
            (name, value) ->
                settings.put(
                    name.replaceFirst("^KAFKA_", "").replace('_', '.').toLowerCase(Locale.ROOT),
                    value));
    settings.remove("log.dirs");
    return settings;
  }

  private static Map<String, String> workerSettings() throws IOException {
    Properties file = new Properties();
    file.load(new StringReader(Sources.text("worker.properties")));
    Map<String, String> settings = new HashMap<>();
    file.forEach((name, value) -> settings.put(name.toString(), inImage(value.toString())));
    return settings;
  }

  private Map<String, String> environment(String service) {
    Map<String, String> variables = strings(services.get(service).get("environment"));
    variables.replaceAll(
        (name, value) ->
            ADDRESS
                .matcher(value)
                .replaceAll(address -> Ports.HOST + ":" + port(address.group(1))));
    return variables;
  }

  private int port(String inContainer) {
    return ports.computeIfAbsent(inContainer, unused -> Ports.free());
  }

  private static String inImage(String text) {
    return text.replace("/opt/lastword", IMAGE.toString());
  }
}

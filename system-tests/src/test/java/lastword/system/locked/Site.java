package lastword.system.locked;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import lastword.local.Jvm;
import lastword.local.LocalWorker;
import lastword.local.Ports;
import lastword.local.Server;
import lastword.system.harness.Build;
import lastword.system.harness.Command;
import lastword.system.harness.Topics;

/** The locked servers and a worker, set up as the manual says. */
final class Site implements AutoCloseable {
  /** More than a stock worker logs: all of ours, and each decision of the authorizer. */
  private static final String LOGGING =
      """
      appender.out.type=Console
      appender.out.name=out
      appender.out.layout.type=PatternLayout
      appender.out.layout.pattern=[%d] %p %m (%c)%n
      rootLogger.level=INFO
      rootLogger.appenderRef.out.ref=out
      logger.lastword.name=lastword
      logger.lastword.level=TRACE
      logger.acls.name=kafka.authorizer.logger
      logger.acls.level=DEBUG
      """;

  final Manual manual = Manual.read();
  final Path folder;
  final String logging;
  final LockedPostgres postgres;
  final LockedKafka kafka;
  final LocalWorker worker;
  Topics topics;

  Site(Path folder) throws Exception {
    this.folder = Files.createDirectories(folder);
    Certificate certificate = Certificate.create(folder);
    Path logFile = Files.writeString(folder.resolve("log4j2.properties"), LOGGING);
    logging = "-Dlog4j2.configurationFile=" + logFile.toUri();
    Jvm jvm = Jvm.QUICK.withOptions(logging, "-Djava.rmi.server.hostname=" + Ports.HOST);
    postgres = new LockedPostgres(folder.resolve("postgres"), certificate);
    kafka = new LockedKafka(folder.resolve("kafka"), certificate, jvm);

    Map<String, String> secrets = new HashMap<>();
    secrets.put("truststore", Certificate.STORE_PASSWORD);
    secrets.put("source.url", postgres.urlWithPassword("source", postgres.shop));
    for (String login : List.of("source", "sink")) {
      secrets.put(login + ".jaas", LockedKafka.jaas(login));
      secrets.put(login + ".password", Leaks.password(login));
    }
    write("secrets.properties", secrets);

    Map<String, String> settings = LocalWorker.settings(kafka.address, "connect", 1);
    for (String client : List.of("", "producer.", "consumer.", "admin.")) {
      kafka.client("worker").forEach((name, value) -> settings.put(client + name, value));
    }
    settings.put("offset.flush.interval.ms", "1000");
    settings.put("config.providers", "file");
    settings.put(
        "config.providers.file.class",
        "org.apache.kafka.common.config.provider.FileConfigProvider");
    worker = new LocalWorker(Build.WORKERS, folder.resolve("worker"), Ports.free(), settings, jvm);
  }

  void start() throws IOException {
    postgres.start();
    kafka.server.start();
    topics = new Topics(kafka.server.bootstrapServers());
    LockedKafka.allow(topics, manual.acls());
    worker.start();
  }

  /** A reference to a secret, for the worker's file provider. */
  String secret(String key) {
    return "${file:%s:%s}".formatted(folder.resolve("secrets.properties"), key);
  }

  /** What both connectors have, with every secret behind a reference. */
  Map<String, String> connector(String login, String type) {
    Map<String, String> config = new HashMap<>(manual.connectorSettings(login, folder.toString()));
    config.put("name", "shop-" + login);
    config.put("connector.class", type);
    config.put("kafka.bootstrap.servers", kafka.address);
    for (String part : List.of("key", "value")) {
      config.put(part + ".converter", "org.apache.kafka.connect.converters.ByteArrayConverter");
    }
    return config;
  }

  /** Starts the command with this Kafka login. */
  Command command(String login, Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> line = new ArrayList<>(List.of(arguments));
    Path file = write(login + ".properties", kafka.client(login));
    line.addAll(List.of("-b", kafka.address, "--command-config", file.toString()));
    return Command.start(
        List.of(Command.PROGRAM.toString()), environment, line.toArray(String[]::new));
  }

  /** Runs it to a good end, and returns its output. */
  String run(String login, String... arguments) throws IOException {
    try (Command command = command(login, Map.of(), arguments)) {
      return Leaks.noSecret(arguments[0], command.awaitExit(0));
    }
  }

  Path write(String name, Map<String, String> settings) throws IOException {
    Properties properties = new Properties();
    properties.putAll(settings);
    try (Writer out = Files.newBufferedWriter(folder.resolve(name))) {
      properties.store(out, null);
    }
    return folder.resolve(name);
  }

  @Override
  public void close() {
    if (topics != null) {
      topics.close();
    }
    List.of(worker, kafka.server).forEach(Server::kill);
    postgres.server.close();
  }
}

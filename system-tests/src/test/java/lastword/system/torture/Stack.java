package lastword.system.torture;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.LocalWorker;
import lastword.local.Ports;
import lastword.local.Server;
import lastword.local.Servers;
import lastword.local.connect.ConnectClient;
import lastword.system.harness.Build;

/** Servers that no other test shares. The connectors reach each through a relay. */
final class Stack implements AutoCloseable {

  /** For a worker that must keep its tasks even on a busy machine. */
  static final Map<String, String> PATIENT =
      Map.of("session.timeout.ms", "60000", "consumer.session.timeout.ms", "60000");

  final Path folder;
  final Path crashFolder;
  final Site origin;
  final Site copy;
  final LocalKafka broker;
  final List<LocalWorker> workers = new ArrayList<>();
  final Relay toBroker;
  private final Servers servers = new Servers();

  Stack(Path folder, int workerCount, Map<String, String> workerSettings) throws IOException {
    this(folder, workerCount, workerSettings, System.getenv("LASTWORD_PG_BIN"));
  }

  Stack(Path folder, int workerCount, Map<String, String> workerSettings, String postgres)
      throws IOException {
    this.folder = folder;
    crashFolder = Files.createDirectories(folder.resolve("crash"));
    origin = new Site(folder.resolve("origin"), postgres);
    copy = new Site(folder.resolve("copy"), postgres);
    servers.add(origin.server);
    servers.add(copy.server);
    int port = Ports.free();
    toBroker = new Relay(port);
    broker = broker(port);
    for (int i = 1; i <= workerCount; i++) {
      workers.add(worker("worker-" + i, workerSettings));
    }
  }

  void start() {
    // A worker gives up on a broker that is slow to start.
    servers.start(ready -> {});
    Servers connect = new Servers();
    workers.forEach(connect::add);
    connect.start(ready -> {});
  }

  ConnectClient connect() {
    return workers.get(0).client();
  }

  private LocalKafka broker(int port) {
    Map<String, String> settings =
        Map.of(
            "advertised.listeners", "PLAINTEXT://" + Ports.HOST + ":" + toBroker.port(),
            "log.cleaner.backoff.ms", "1000",
            "log.segment.delete.delay.ms", "5000",
            "transaction.abort.timed.out.transaction.cleanup.interval.ms", "1000");
    return servers.add(
        new LocalKafka(
            Build.INSTALLATION, folder.resolve("kafka"), port, Ports.free(), settings, Jvm.QUICK));
  }

  private LocalWorker worker(String name, Map<String, String> own) {
    Map<String, String> settings = LocalWorker.settings(broker.bootstrapServers(), "torture", 1);
    settings.put("offset.flush.interval.ms", "1000");
    settings.putAll(own);
    Jvm jvm =
        Jvm.QUICK
            .withHeap("512m")
            .withOptions(
                "-Dlastword.crash.folder=" + crashFolder,
                "-Djava.rmi.server.hostname=" + Ports.HOST,
                // So that a full collection leaves only what is live.
                "-XX:MarkSweepAlwaysCompactCount=1",
                "-XX:SoftRefLRUPolicyMSPerMB=0");
    return new LocalWorker(Build.INSTALLATION, folder.resolve(name), Ports.free(), settings, jvm);
  }

  @Override
  public void close() throws IOException {
    workers.forEach(Server::kill);
    broker.kill();
    origin.close();
    copy.close();
    toBroker.close();
  }
}

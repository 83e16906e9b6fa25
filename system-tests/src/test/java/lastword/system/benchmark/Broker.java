package lastword.system.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lastword.local.Folders;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.Ports;
import lastword.system.harness.Build;
import lastword.system.harness.Processes;
import lastword.system.harness.Topics;

/** A broker with one topic, for benchmarks of the libraries. Each run is a JVM of its own. */
public final class Broker implements AutoCloseable {
  public static final String TOPIC = "benchmark";

  /** Removed on close. */
  public final Path folder = Figures.FOLDER.resolve("broker");

  private final LocalKafka kafka =
      new LocalKafka(Build.INSTALLATION, folder, Ports.free(), Ports.free(), Map.of(), Jvm.STEADY);

  public Broker(int partitions, Map<String, String> config) {
    Folders.delete(folder);
    kafka.start();
    try (Topics topics = new Topics(address())) {
      topics.create(TOPIC, partitions, config);
    }
  }

  public String address() {
    return kafka.bootstrapServers();
  }

  /**
   * Runs a program on the address and these arguments, and returns the numbers of its last line.
   */
  public List<Long> run(Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-Xmx2g", "-cp", System.getProperty("java.class.path")));
    command.addAll(List.of(main.getName(), address()));
    command.addAll(List.of(arguments));
    String output = Processes.run(command.toArray(String[]::new)).strip();
    String last = output.substring(output.lastIndexOf('\n') + 1);
    return List.of(last.split(" ", -1)).stream().map(Long::valueOf).toList();
  }

  @Override
  public void close() {
    kafka.kill();
    Folders.delete(folder);
  }
}

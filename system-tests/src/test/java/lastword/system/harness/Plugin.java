package lastword.system.harness;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkConnector;
import org.apache.kafka.connect.source.SourceConnector;

/** An unpacked plugin archive, loaded into this JVM to be asked about itself. */
public record Plugin(Path folder, URLClassLoader loader) implements AutoCloseable {
  public static Plugin of(String module) throws IOException {
    Path folder =
        Build.CHECKOUT.resolve(
            "docker/target/image/plugins/lastword-" + module + "-" + Build.VERSION);
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("lib"))) {
      for (Path jar : files.toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    return new Plugin(
        folder, new URLClassLoader(jars.toArray(URL[]::new), Plugin.class.getClassLoader()));
  }

  /** Found as a worker finds it. */
  public org.apache.kafka.connect.connector.Connector connector() {
    return Stream.of(SourceConnector.class, SinkConnector.class)
        .flatMap(type -> ServiceLoader.load(type, loader).stream())
        .filter(provider -> provider.type().getClassLoader() == loader)
        .findFirst()
        .orElseThrow()
        .get();
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}

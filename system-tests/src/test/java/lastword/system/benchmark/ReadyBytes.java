package lastword.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceConnector;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;

/**
 * The worker's own limit: a connector that touches no database and sends sample rows again and
 * again.
 */
public final class ReadyBytes extends SourceConnector {
  private Map<String, String> config;

  static void installIn(Path classPath) throws IOException {
    for (Class<?> type : List.of(ReadyBytes.class, Emitter.class)) {
      String name = type.getName().replace('.', '/') + ".class";
      Files.createDirectories(classPath.resolve(name).getParent());
      try (InputStream code = type.getResourceAsStream("/" + name)) {
        Files.copy(code, classPath.resolve(name));
      }
    }
    Files.writeString(
        classPath.resolve("META-INF/services/" + SourceConnector.class.getName()),
        ReadyBytes.class.getName());
  }

  @Override
  public String version() {
    return "1";
  }

  @Override
  public ConfigDef config() {
    return new ConfigDef();
  }

  @Override
  public void start(Map<String, String> config) {
    this.config = config;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return Emitter.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int most) {
    return List.of(config);
  }

  @Override
  public void stop() {}

  public static final class Emitter extends SourceTask {
    private static final Map<String, String> NOWHERE = Map.of("at", "nowhere");
    private String topic;
    private List<byte[]> samples;
    private int rows;
    private int sent;

    @Override
    public String version() {
      return "1";
    }

    @Override
    public void start(Map<String, String> config) {
      topic = config.get("topic");
      rows = Integer.parseInt(config.get("rows"));
      samples = config.get("samples").lines().map(line -> line.getBytes(UTF_8)).toList();
    }

    @Override
    public List<SourceRecord> poll() throws InterruptedException {
      if (sent == rows) {
        Thread.sleep(100);
      }
      List<SourceRecord> records = new ArrayList<>();
      for (; sent < rows && records.size() < 4096; sent++) {
        byte[] key = ("{\"id\":" + sent + "}").getBytes(UTF_8);
        records.add(
            new SourceRecord(
                NOWHERE,
                NOWHERE,
                topic,
                0,
                Schema.BYTES_SCHEMA,
                key,
                Schema.BYTES_SCHEMA,
                samples.get(sent % samples.size())));
      }
      return records;
    }

    @Override
    public void stop() {}
  }
}

package lastword.sink;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.stored.FormatException;
import lastword.postgres.Failures;
import lastword.postgres.Refusal;
import lastword.sink.config.Settings;
import lastword.sink.config.SinkConfig;
import lastword.sink.table.OffsetRequests;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.connect.connector.Task;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkConnector;

/** Applies the last value of each key to a Postgres table. See docs/sink.md. */
public final class KvSinkConnector extends SinkConnector {
  private Map<String, String> settings = Map.of();

  @Override
  public String version() {
    return requireNonNullElse(getClass().getPackage().getImplementationVersion(), "unknown");
  }

  @Override
  public ConfigDef config() {
    return Settings.definition();
  }

  @Override
  public Config validate(Map<String, String> proposed) {
    return Validation.of(proposed);
  }

  @Override
  public void start(Map<String, String> settings) {
    this.settings = settings;
  }

  @Override
  public Class<? extends Task> taskClass() {
    return KvSinkTask.class;
  }

  @Override
  public List<Map<String, String>> taskConfigs(int maxTasks) {
    List<Map<String, String>> configs = new ArrayList<>();
    for (int task = 0; task < maxTasks; task++) {
      Map<String, String> own = new HashMap<>(settings);
      own.put(KvSinkTask.NUMBER, Integer.toString(task));
      configs.add(own);
    }
    return configs;
  }

  @Override
  public boolean alterOffsets(Map<String, String> settings, Map<TopicPartition, Long> offsets) {
    SinkConfig config = new SinkConfig(settings);
    try {
      OffsetRequests.apply(config, offsets);
    } catch (SQLException e) {
      // The REST API passes on the message of a ConnectException only.
      throw new ConnectException(
          "The sink's offsets are in its database. " + Failures.explain(config.endpoint, e));
    } catch (Refusal | FormatException e) {
      throw new ConnectException(e.getMessage());
    }
    return true;
  }

  @Override
  public void stop() {}
}

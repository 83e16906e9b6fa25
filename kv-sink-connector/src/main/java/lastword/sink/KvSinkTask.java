package lastword.sink;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.Map;
import lastword.compaction.jmx.Bean;
import lastword.postgres.Refusal;
import lastword.sink.config.SinkConfig;
import lastword.sink.engine.Engine;
import lastword.sink.lane.DeadLetters;
import lastword.sink.lane.Inbox;
import lastword.sink.lane.Intake;
import lastword.sink.metrics.SinkMetrics;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adapts the engine to Connect. */
public final class KvSinkTask extends SinkTask {
  static final String NUMBER = "lastword.task";
  private static final Logger LOG = LoggerFactory.getLogger(KvSinkTask.class);

  private record Running(Inbox inbox, Engine engine, Intake intake, Bean bean) {}

  private @Nullable Running running;

  @Override
  public String version() {
    return new KvSinkConnector().version();
  }

  @Override
  public void start(Map<String, String> settings) {
    SinkConfig config = new SinkConfig(settings);
    Collection<String> objections = config.connect.objections().values();
    if (!objections.isEmpty()) {
      throw new Refusal(String.join(" ", objections));
    }
    if (!config.connect.readsCommitted()) {
      LOG.warn(
          "Sink {} may be reading uncommitted records, and would apply those of aborted"
              + " transactions. Set consumer.override.isolation.level=read_committed.",
          config.connector);
    }
    SinkMetrics metrics = new SinkMetrics();
    Inbox inbox = new Inbox();
    DeadLetters deadLetters = new DeadLetters(context, inbox, config.connect);
    Engine engine = new Engine(config, inbox, deadLetters, metrics);
    // Only a task that has started is stopped, and so gives its share back.
    inbox.takeShare();
    Bean bean =
        new Bean(
            "lastword:type=sink,connector=%s,task=%s"
                .formatted(Bean.value(config.connector), settings.getOrDefault(NUMBER, "0")));
    bean.register(metrics);
    running =
        new Running(
            inbox, engine, new Intake(context, inbox, deadLetters, engine::decodeAhead), bean);
  }

  @Override
  public void open(Collection<TopicPartition> partitions) {
    intake().open(partitions);
  }

  @Override
  public void put(Collection<SinkRecord> records) {
    requireNonNull(running).engine().throwIfFailed();
    try {
      intake().put(records);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> consumed) {
    return intake().preCommit(consumed);
  }

  @Override
  public void close(Collection<TopicPartition> partitions) {
    intake().close(partitions);
  }

  @Override
  public void stop() {
    if (running != null) {
      running.engine().close();
      running.inbox().close();
      running.bean().unregister();
    }
  }

  private Intake intake() {
    return requireNonNull(running).intake();
  }
}

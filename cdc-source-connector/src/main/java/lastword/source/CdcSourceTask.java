package lastword.source;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import lastword.postgres.CrashPoint;
import lastword.postgres.Refusal;
import lastword.source.config.ConnectSettings;
import lastword.source.config.SourceConfig;
import lastword.source.engine.Engine;
import lastword.source.record.Outgoing;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTask;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Adapts the engine to Connect. */
public final class CdcSourceTask extends SourceTask {
  private static final Logger LOG = LoggerFactory.getLogger(CdcSourceTask.class);

  private final Set<String> thinned = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Engine engine;
  private volatile @Nullable Refusal misdirected;

  @Override
  public String version() {
    return new CdcSourceConnector().version();
  }

  @Override
  public void start(Map<String, String> settings) {
    Collection<String> objections = new ConnectSettings(settings).objections().values();
    if (!objections.isEmpty()) {
      throw new Refusal(String.join(" ", objections));
    }
    engine = new Engine(new SourceConfig(settings), context.offsetStorageReader());
  }

  @Override
  public @Nullable List<SourceRecord> poll() throws InterruptedException {
    if (misdirected != null) {
      throw misdirected;
    }
    List<SourceRecord> records = requireNonNull(engine).poll();
    return records.isEmpty() ? null : records;
  }

  @Override
  public void commitRecord(SourceRecord record, @Nullable RecordMetadata metadata) {
    if (metadata == null && thinned.add(record.topic())) {
      LOG.warn(
          "A transform drops records for {}, so the promise does not hold there. To leave rows out,"
              + " give the publication a row filter.",
          record.topic());
    }
    if (metadata != null && !metadata.topic().equals(record.topic())) {
      // Connect only logs what is thrown here.
      misdirected =
          new Refusal(
              "A transform sent a record for %s to %s, where the source cannot sweep. Remove it and use topic.name.format."
                  .formatted(record.topic(), metadata.topic()));
    } else if (record instanceof Outgoing outgoing) {
      CrashPoint.SOURCE_RECORD_ACKNOWLEDGED.pass();
      outgoing.acknowledge();
    }
  }

  @Override
  public void commit() {
    Optional.ofNullable(engine).ifPresent(Engine::committed);
  }

  @Override
  public void stop() {
    Optional.ofNullable(engine).ifPresent(Engine::close);
  }
}

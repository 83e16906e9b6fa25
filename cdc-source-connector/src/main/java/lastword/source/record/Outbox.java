package lastword.source.record;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import lastword.compaction.catalog.Catalog;
import lastword.postgres.json.Bytes;
import lastword.source.config.SourceConfig;
import lastword.source.offset.Checkpoint;
import lastword.source.offset.Checkpoints;
import lastword.source.stream.Doorbell;
import lastword.source.stream.Handoff;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Collects the engine's records, gives each its offset, and hands them to the task. */
public final class Outbox {
  private static final int RECORD_OVERHEAD = 200;
  private static final int BATCH_BYTES = 1 << 20;
  private static final long HEARTBEAT_NANOS = Duration.ofSeconds(3).toNanos();

  /** For all tables: each would keep a buffer as large as its largest row. */
  final Bytes scratch = new Bytes();

  private final Handoff<SourceRecord> handoff;
  private final Checkpoints checkpoints;
  private final Receipts receipts;
  private final SourceConfig config;
  private final List<SourceRecord> batch = new ArrayList<>();
  private long batchBytes;
  private @Nullable Outgoing unsealed;
  private @Nullable Checkpoint sent;
  private Map<String, ?> offset = Map.of();
  private long lastSent = System.nanoTime();

  public Outbox(
      Handoff<SourceRecord> handoff, Checkpoints checkpoints, Doorbell bell, SourceConfig config) {
    this.handoff = handoff;
    this.checkpoints = checkpoints;
    this.receipts = new Receipts(bell);
    this.config = config;
  }

  public boolean hasRoom() {
    return handoff.hasRoom();
  }

  Outgoing add(
      String topic,
      int partition,
      byte[] key,
      @Nullable Schema schema,
      @Nullable Object value,
      int size) {
    seal();
    if (batchBytes > BATCH_BYTES) {
      hand();
    }
    Outgoing record = new Outgoing(topic, partition, key, schema, value, receipts.expect());
    unsealed = record;
    batchBytes += size + RECORD_OVERHEAD;
    return record;
  }

  /** A condition that holds once Kafka has every record so far. */
  public BooleanSupplier acknowledged() {
    return receipts.allSoFar();
  }

  Runnable hold() {
    return checkpoints.hold();
  }

  /**
   * Hands over all records, and says whether there were any. Connect stores an offset only with
   * one, so it may add a heartbeat.
   */
  public boolean flush() {
    if (unsealed == null && heartbeatDue()) {
      // A tombstone, because every converter and stock transform lets one through.
      add(config.catalogTopic, 0, Catalog.heartbeatKey(config.connector), null, null, 0);
    }
    boolean any = unsealed != null;
    seal();
    hand();
    return any;
  }

  private boolean heartbeatDue() {
    long quiet = System.nanoTime() - lastSent;
    if (quiet < HEARTBEAT_NANOS / 10 || !hasRoom()) {
      return false;
    }
    Checkpoint safe = checkpoints.safe();
    return sent == null
        || !safe.tables().equals(sent.tables())
        || (quiet > HEARTBEAT_NANOS && !safe.equals(sent));
  }

  private void seal() {
    if (unsealed != null) {
      Checkpoint safe = checkpoints.safe();
      if (!safe.equals(sent)) {
        sent = safe;
        offset = safe.toOffset();
      }
      unsealed.seal(offset);
      batch.add(unsealed);
      unsealed = null;
    }
  }

  private void hand() {
    if (!batch.isEmpty()) {
      handoff.give(batch, batchBytes);
      batch.clear();
      batchBytes = 0;
      lastSent = System.nanoTime();
    }
  }
}

package lastword.sink.lane;

import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import lastword.sink.decode.Change;
import lastword.sink.shape.Layout;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * A record in a lane, or a stretch of offsets with no record in it. Once queued it is the writer's.
 */
public final class Item {
  /** What a record costs beside its bytes, with its decoded form. */
  private static final int OVERHEAD = 600;

  private static final int MAX_DEPTH = 50;

  public final @Nullable SinkRecord record;

  /** The record's offset; with no record, the same as {@link #next}. */
  public final long offset;

  public final long next;
  final long weight;

  /** The layout under which {@link #change} was decoded. */
  public @Nullable Layout layout;

  /** Null if there is nothing to write. */
  public @Nullable Change change;

  /**
   * Whether it is not to be applied: a later record replaces it, or it is a dead letter already.
   */
  public boolean dropped;

  Item(SinkRecord record) {
    this.record = record;
    this.offset = record.originalKafkaOffset();
    this.next = offset + 1;
    this.weight = OVERHEAD + 2 * (size(record.key(), 0) + size(record.value(), 0));
  }

  Item(long next) {
    this.record = null;
    this.offset = next;
    this.next = next;
    this.weight = OVERHEAD;
  }

  private static long size(@Nullable Object value, int depth) {
    if (value instanceof byte[] bytes) {
      return bytes.length;
    }
    if (value instanceof String text) {
      // The worker keeps the record's own bytes too.
      return 24 + text.length() * 3L / 2;
    }
    long size = value instanceof ByteBuffer buffer ? buffer.remaining() : 24;
    if (depth > MAX_DEPTH) {
      return size;
    }
    if (value instanceof Struct struct) {
      for (Field field : struct.schema().fields()) {
        size += size(struct.get(field), depth + 1);
      }
    } else if (value instanceof Map<?, ?> map) {
      size += size(map.keySet(), depth) + size(map.values(), depth);
    } else if (value instanceof Collection<?> parts) {
      for (Object part : parts) {
        size += size(part, depth + 1);
      }
    }
    return size;
  }
}

package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import lastword.postgres.json.RowJson;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import lastword.sink.shape.Target;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Turns a record into a change under one layout. Safe for any number of threads. */
public final class Decoder {
  /** The column of {@code value.format=raw}. */
  static final String RAW_COLUMN = "value";

  /** Debezium's flattened records mark a delete with this field. A column of that name keeps it. */
  static final String DELETED = "__deleted";

  private final SinkConfig config;

  public Decoder(SinkConfig config) {
    this.config = config;
  }

  /** Throws {@link BadRecord} or {@link Unfitted}. */
  public Change decode(SinkRecord record, Layout layout) {
    if (config.valueFormat == SinkConfig.ValueFormat.RAW) {
      return raw(record, layout);
    }
    Body body = Body.of(record, config, layout.entry != null);
    RowKey key = Keys.read(record.keySchema(), record.key(), layout, config);
    if (body == null) {
      return new Change.Delete(key);
    }
    if (body.schema() != null && !layout.fits(body.schema())) {
      throw new Unfitted();
    }
    boolean struct = body.row() instanceof Struct;
    boolean fromSource = layout.entry != null;
    Strings strings =
        new Strings(
            struct || (!fromSource && (config.parseJsonStrings || body.fromDebezium())),
            fromSource,
            body.fromDebezium() && !struct);
    byte[] @Nullable [] cells = blank(layout);
    Fields fields = new Fields(config, layout, cells);
    if (body.row() instanceof Struct row
        ? fields.fill(row, strings)
        : fields.fill(new Payload(body.json(layout), strings))) {
      return new Change.Delete(key);
    }
    for (Header header : record.headers()) {
      Slot slot =
          header.key().startsWith(RowJson.JSON_NULL_HEADER)
              ? layout.slot(header.key().substring(RowJson.JSON_NULL_HEADER.length()))
              : null;
      if (slot != null && cells[slot.index()] == null) {
        cells[slot.index()] = "null".getBytes(UTF_8);
      }
    }
    return put(key, cells, layout);
  }

  private Change raw(SinkRecord record, Layout layout) {
    RowKey key = Keys.read(record.keySchema(), record.key(), layout, config);
    Object value = record.value();
    if (value == null) {
      return new Change.Delete(key);
    }
    Slot slot = layout.slot(RAW_COLUMN);
    if (slot == null || !layout.isSupplied(slot)) {
      throw new Unfitted();
    }
    String text;
    if (ConnectJson.isUnparsed(value)) {
      byte[] bytes = ConnectJson.unparsed(value);
      text =
          slot.kind() == Slot.Kind.BYTES
              ? Cells.hex(bytes)
              : Json.text(bytes)
                  .orElseThrow(
                      () ->
                          BadRecord.of(
                              slot,
                              "the value is not text, or has a NUL character. Use a bytea column"));
    } else {
      text = Cells.read(new Payload(ConnectJson.of(record.valueSchema(), value, null)), slot);
    }
    byte[] @Nullable [] cells = blank(layout);
    cells[slot.index()] = text == null ? null : Exact.bytes(text, slot);
    return put(key, cells, layout);
  }

  private static byte[] @Nullable [] blank(Layout layout) {
    byte[] @Nullable [] cells = new byte[layout.table.slots().size()][];
    for (Slot slot : layout.defaulted) {
      cells[slot.index()] = Cell.absent();
    }
    return cells;
  }

  private static Change put(RowKey key, byte[] @Nullable [] cells, Layout layout) {
    for (int i = 0; i < layout.keySlots.size(); i++) {
      Target.KeyPart part = layout.key.parts().get(i);
      byte[] inValue = cells[part.slot().index()];
      // A source writes both from one value, though not always in one form.
      if (inValue != null
          && !Cell.isAbsent(inValue)
          && layout.entry == null
          && !Keys.agree(part, key.cell(i), inValue)) {
        throw BadRecord.of(part.slot(), "the record's key and its value disagree on it");
      }
      cells[part.slot().index()] = key.cell(i);
    }
    return new Change.Put(key, cells);
  }
}

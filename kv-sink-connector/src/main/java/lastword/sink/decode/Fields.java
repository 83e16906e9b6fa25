package lastword.sink.decode;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonToken;
import lastword.postgres.Sql;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Puts the fields of one value into the cells of a row. */
final class Fields {
  private final SinkConfig config;
  private final Layout layout;
  private final byte[] @Nullable [] cells;
  private final @Nullable String[] filledBy;

  Fields(SinkConfig config, Layout layout, byte[] @Nullable [] cells) {
    this.config = config;
    this.layout = layout;
    this.cells = cells;
    this.filledBy = new String[cells.length];
  }

  /** Returns whether the value marks its row as deleted. */
  boolean fill(Payload payload) {
    return Json.read(
        "the value",
        payload.json(),
        parser -> {
          boolean deleted = false;
          for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            boolean isNull = parser.nextToken() == JsonToken.VALUE_NULL;
            Slot slot = layout.slot(name);
            if (slot == null && name.equals(Decoder.DELETED)) {
              deleted = parser.getText().equals("true");
            } else if (takes(name, slot, isNull)) {
              set(requireNonNull(slot), Cells.read(parser, payload, slot));
            }
            parser.skipChildren();
          }
          return deleted;
        });
  }

  boolean fill(Struct row, Strings strings) {
    boolean deleted = false;
    for (Field field : row.schema().fields()) {
      Object value = ConnectJson.get(row, field);
      Slot slot = layout.slot(field.name());
      if (slot == null && field.name().equals(Decoder.DELETED)) {
        deleted = String.valueOf(value).equals("true");
      } else if (takes(field.name(), slot, value == null)) {
        set(requireNonNull(slot), ConnectJson.text(field, value, strings, slot));
      }
    }
    return deleted;
  }

  /** Whether the field goes to its column. Throws {@link Unfitted} if it should and cannot. */
  private boolean takes(String field, @Nullable Slot slot, boolean isNull) {
    if (slot == null ? layout.isObsolete(field) || (isNull && layout.evolves) : slot.generated()) {
      // Nothing is lost: a later record drops the field, it says nothing, or Postgres computes it.
      return false;
    }
    if (!config.takes(field) && !(slot != null && layout.keySlots.contains(slot))) {
      return false;
    }
    if (slot == null || !layout.isSupplied(slot)) {
      throw new Unfitted();
    }
    String earlier = filledBy[slot.index()];
    if (earlier != null && !earlier.equals(field)) {
      throw BadRecord.of(
          slot,
          "both %s and %s are bound for it. Give one a column of its own, or drop it with a transform"
              .formatted(Sql.display(earlier), Sql.display(field)));
    }
    filledBy[slot.index()] = field;
    return true;
  }

  private void set(Slot slot, @Nullable String text) {
    cells[slot.index()] =
        text == null
            ? null
            : layout.entry == null && Unavailable.is(text)
                ? Cell.unchanged()
                : Exact.bytes(text, slot);
  }
}

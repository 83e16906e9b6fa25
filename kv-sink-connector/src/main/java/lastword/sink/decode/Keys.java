package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import lastword.postgres.Sql;
import lastword.postgres.shape.Form;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import lastword.sink.shape.Target;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** Fills a table's key columns from a record's key. */
public final class Keys {
  private Keys() {}

  public static RowKey read(
      @Nullable Schema schema, @Nullable Object key, Layout layout, SinkConfig config) {
    @Nullable String[] texts = UsualKey.texts(schema, key, layout, config);
    texts = texts == null ? texts(schema, key, layout, config) : texts;
    byte[][] cells = new byte[texts.length][];
    boolean canonical = true;
    for (int i = 0; i < texts.length; i++) {
      String text = requireNonNull(texts[i]);
      cells[i] = Exact.bytes(text, layout.keySlots.get(i));
      canonical &= isCanonical(text, layout.key.parts().get(i));
    }
    return new RowKey(cells, canonical);
  }

  private static @Nullable String[] texts(
      @Nullable Schema schema, @Nullable Object key, Layout layout, SinkConfig config) {
    KeyInput input = KeyInput.of(schema, key, layout, layout.entry);
    List<Slot> slots = layout.keySlots;
    @Nullable String[] texts = new String[slots.size()];
    String stray = null;
    for (Map.Entry<String, byte[]> field : input.fields().entrySet()) {
      Slot slot = layout.slot(field.getKey());
      int part = slot == null ? -1 : indexOf(slots, slot);
      if (slot == null || part < 0) {
        stray = field.getKey();
      } else {
        texts[part] =
            Cells.read(
                new Payload(
                    field.getValue(), Strings.ofKey(input.schema() != null, layout, config)),
                slot);
      }
    }
    boolean raw = config.valueFormat == SinkConfig.ValueFormat.RAW;
    if (texts.length == 1
        && texts[0] == null
        && (input.fields().isEmpty() || (stray != null && (raw || holdsObjects(slots.get(0)))))) {
      texts[0] = bare(input, key, slots.get(0), layout.entry != null, raw);
    } else if (stray != null && config.keyColumns.isEmpty()) {
      // Two keys of the topic would share a row, and the tombstone of either would delete it.
      throw BadRecord.ofKeyColumns(
          "the key has the field %s, which is not in the table's key (%s). Change the table's key, or set key.columns"
              .formatted(
                  Sql.display(stray), slots.stream().map(Slot::name).collect(joining(", "))));
    }
    for (int i = 0; i < texts.length; i++) {
      if (texts[i] == null) {
        String why =
            "the record's key has no value for the key column " + Sql.display(slots.get(i).name());
        throw slots.size() > Math.max(1, input.fields().size()) || stray != null
            ? BadRecord.ofKeyColumns(why + ". Change the table's key, or set key.columns")
            : new BadRecord(why);
      }
    }
    return texts;
  }

  private static int indexOf(List<Slot> slots, Slot slot) {
    for (int i = 0; i < slots.size(); i++) {
      if (slots.get(i).index() == slot.index()) {
        return i;
      }
    }
    return -1;
  }

  private static boolean holdsObjects(Slot slot) {
    return slot.type().form() == Form.Scalar.JSON || slot.type().form() instanceof Form.Composite;
  }

  private static @Nullable String bare(
      KeyInput input, @Nullable Object key, Slot slot, boolean fromSource, boolean raw) {
    byte[] bytes = input.bare();
    if (input.bareIsJson()) {
      return Cells.read(new Payload(bytes), slot);
    }
    if (!fromSource
        && slot.kind() == Slot.Kind.BYTES
        && !(key instanceof String text && text.startsWith("\\x"))) {
      return Cells.hex(bytes);
    }
    if (!fromSource && !raw && Json.first(bytes) == '"' && Json.isValid(bytes)) {
      return Cells.read(new Payload(bytes), slot);
    }
    return Json.text(bytes)
        .orElseThrow(
            () -> BadRecord.of(slot, "the key is not text. Set key.converter to match it"));
  }

  private static boolean isCanonical(String text, Target.KeyPart part) {
    return !part.slot().isArray()
        && switch (part.slot().kind()) {
          case INTEGER -> Exact.isPlainInteger(text);
          case TEXT -> part.collation().isEmpty() && !text.endsWith(" ");
          case UUID -> isCanonicalUuid(text);
          default -> false;
        };
  }

  private static boolean isCanonicalUuid(String text) {
    boolean canonical = text.length() == 36;
    for (int i = 0; canonical && i < 36; i++) {
      char c = text.charAt(i);
      boolean hex = (c >= '0' && c <= '9') || (c >= 'a' && c <= 'f');
      canonical = (i == 8 || i == 13 || i == 18 || i == 23) ? c == '-' : hex;
    }
    return canonical;
  }

  /** Whether a value's own copy of a key column says the same as the key. */
  static boolean agree(Target.KeyPart part, byte[] inKey, byte[] inValue) {
    if (Arrays.equals(inKey, inValue)) {
      return true;
    }
    String key = new String(inKey, UTF_8);
    String value = new String(inValue, UTF_8);
    if (part.slot().type().form() == Form.Scalar.NUMBER) {
      try {
        return new BigDecimal(key).compareTo(new BigDecimal(value)) == 0;
      } catch (NumberFormatException e) {
        return false;
      }
    }
    if (part.slot().isTemporal()) {
      return !Times.differ(key, value);
    }
    boolean ignoresCase =
        part.slot().kind() == Slot.Kind.UUID
            || part.slot().base().endsWith("citext")
            || !part.collation().isEmpty();
    return ignoresCase && key.equalsIgnoreCase(value);
  }
}

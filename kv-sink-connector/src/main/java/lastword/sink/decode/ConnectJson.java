package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.function.Supplier;
import lastword.postgres.json.Bytes;
import lastword.postgres.json.ValueJson;
import lastword.postgres.shape.Form;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Writes Connect's values as the JSON that the fast path would carry for them. */
final class ConnectJson {
  private final Bytes out = new Bytes();
  private final @Nullable Layout layout;

  private ConnectJson(@Nullable Layout layout) {
    this.layout = layout;
  }

  /** With a layout, a field that counts time stays a number if its column holds numbers. */
  static byte[] of(@Nullable Schema schema, @Nullable Object value, @Nullable Layout layout) {
    ConnectJson json = new ConnectJson(layout);
    return orBadRecord(
        () -> {
          json.write(schema, value, 0);
          return json.out.take();
        });
  }

  /** A Struct's field as {@link Cells} would read its JSON. The usual values need none. */
  static @Nullable String text(Field field, @Nullable Object value, Strings strings, Slot slot) {
    if (value == null) {
      return null;
    }
    Schema schema = counts(value, slot) ? null : field.schema();
    Logical.Type logical = Logical.of(schema);
    String text =
        logical != null
            ? orBadRecord(() -> logical.text().apply(field.schema(), value))
            : value instanceof String
                    || value instanceof Long
                    || value instanceof Integer
                    || value instanceof Boolean
                ? value.toString()
                : null;
    boolean isString = logical == null ? value instanceof String : !logical.isNumber();
    if (text != null && isString && strings.isText(text, slot)) {
      return Cells.string(
          slot.type().form() == Form.Scalar.HSTORE ? intact(text) : text, strings, slot);
    }
    if (text != null
        && !isString
        && !slot.isTemporal()
        && !(slot.type().form() instanceof Form.Money)) {
      return text;
    }
    return Cells.read(new Payload(of(schema, value, null), strings), slot);
  }

  /** Not the schema's default in place of a null, as {@code Struct.get} would give. */
  static @Nullable Object get(Struct struct, Field field) {
    return field.schema().defaultValue() == null
        ? struct.get(field)
        : struct.getWithoutDefault(field.name());
  }

  private static boolean counts(@Nullable Object value, @Nullable Slot slot) {
    return value instanceof Number && slot != null && slot.type().form() == Form.Scalar.NUMBER;
  }

  private static <T> T orBadRecord(Supplier<T> conversion) {
    try {
      return conversion.get();
    } catch (ClassCastException
        | ArithmeticException
        | DateTimeException
        | NumberFormatException
        | DataException e) {
      // Only its kind, since its message may quote the value.
      throw new BadRecord(
          "a field does not hold what its schema's name stands for (%s)"
              .formatted(e.getClass().getSimpleName()));
    }
  }

  /** Whether a converter has passed the value on as bytes or text, with no structure. */
  static boolean isUnparsed(Object value) {
    return value instanceof byte[] || value instanceof String || value instanceof ByteBuffer;
  }

  /** The bytes of a value for which {@link #isUnparsed} holds. */
  static byte[] unparsed(Object value) {
    return value instanceof String text ? intact(text).getBytes(UTF_8) : bytes(value);
  }

  static byte[] bytes(Object value) {
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    return (byte[]) value;
  }

  private void write(@Nullable Schema schema, @Nullable Object value, int depth) {
    Logical.Type logical = Logical.of(schema);
    if (depth > Json.MAX_DEPTH) {
      throw Json.tooDeep("the record");
    } else if (value == null) {
      out.add("null");
    } else if (schema != null && logical != null) {
      String text = logical.text().apply(schema, value);
      if (logical.isNumber()) {
        out.add(text);
      } else {
        string(text);
      }
    } else if (value instanceof Struct struct) {
      out.add('{');
      for (Field field : struct.schema().fields()) {
        field(field.index(), field.name(), field.schema(), get(struct, field), depth);
      }
      out.add('}');
    } else if (value instanceof Map<?, ?> map) {
      out.add('{');
      int index = 0;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        Object key = entry.getKey();
        String name =
            key instanceof String text
                ? text
                : new String(of(schema == null ? null : schema.keySchema(), key, null), UTF_8);
        field(index++, name, schema == null ? null : schema.valueSchema(), entry.getValue(), depth);
      }
      out.add('}');
    } else if (value instanceof Collection<?> list) {
      out.add('[');
      int index = 0;
      for (Object element : list) {
        out.add(index++ == 0 ? "" : ",");
        write(schema == null ? null : schema.valueSchema(), element, depth + 1);
      }
      out.add(']');
    } else {
      scalar(value);
    }
  }

  private void field(
      int index, String name, @Nullable Schema schema, @Nullable Object value, int depth) {
    if (index > 0) {
      out.add(',');
    }
    string(name);
    out.add(':');
    Slot slot = depth == 0 && layout != null ? layout.slot(name) : null;
    write(counts(value, slot) ? null : schema, value, depth + 1);
  }

  @SuppressWarnings("JavaUtilDate")
  private void scalar(Object value) {
    if (value instanceof BigDecimal number) {
      out.add(Logical.decimal(number));
    } else if (value instanceof Boolean
        || value instanceof BigInteger
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      out.add(value.toString());
    } else if (value instanceof byte[] || value instanceof ByteBuffer) {
      string(Cells.hex(bytes(value)));
    } else if (value instanceof java.util.Date date) {
      string(Times.timestamp(Instant.ofEpochMilli(date.getTime())));
    } else {
      string(value.toString());
    }
  }

  private void string(String text) {
    ValueJson.string(intact(text), out);
  }

  /** Encoding would turn half a surrogate pair into a question mark. */
  private static String intact(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))
          && Character.isBmpCodePoint(text.codePointAt(i++))) {
        throw new BadRecord("a string has half of a surrogate pair, which is no character");
      }
    }
    return text;
  }
}

package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** The row in a record's value, out of any envelope: JSON bytes, a Map or a Struct. */
record Body(@Nullable Schema schema, Object row, boolean fromDebezium) {
  private static final byte[] ENVELOPE =
      "{\"schema\":{\"type\":\"struct\",\"fields\":[".getBytes(UTF_8);
  private static final String NOT_A_DELETE =
      "the value is %s, which is no tombstone. To delete a row, send a record with no value at all"
          + " (the console producer's null.marker; Debezium's delete-to-tombstone)";

  /** Null if the record deletes its row. {@code fromSource} rules out envelopes in bytes. */
  static @Nullable Body of(SinkRecord record, SinkConfig config, boolean fromSource) {
    Object value = record.value();
    if (value == null) {
      return null;
    }
    Schema schema = record.valueSchema();
    if (ConnectJson.isUnparsed(value)) {
      byte[] json = ConnectJson.unparsed(value);
      requireObject(json);
      SchemaAndValue enveloped =
          fromSource && !isFromJsonConverter(json) ? null : Enveloped.read(json);
      schema = enveloped == null ? null : enveloped.schema();
      value = enveloped == null ? json : enveloped.value();
    }
    if (!((value instanceof byte[] row && Json.first(row) == '{')
        || value instanceof Struct
        || value instanceof Map)) {
      throw new BadRecord(value == null ? NOT_A_DELETE.formatted("a null payload") : notAnObject());
    }
    boolean envelope =
        config.valueFormat == SinkConfig.ValueFormat.DEBEZIUM
            || (value instanceof Struct struct && isEnvelope(struct.schema()));
    return envelope
        ? after(value)
        : new Body(value instanceof Struct struct ? struct.schema() : schema, value, false);
  }

  /** A source's row may have the columns schema and payload, but no name of a table inside. */
  private static boolean isFromJsonConverter(byte[] json) {
    return json.length > ENVELOPE.length
        && Arrays.equals(json, 0, ENVELOPE.length, ENVELOPE, 0, ENVELOPE.length);
  }

  private static void requireObject(byte[] json) {
    byte first = Json.first(json);
    if (first == 0 && json.length > 0 && json[0] == 0) {
      throw new BadRecord(
          "the value starts with a zero byte, as Avro and Protobuf from a schema registry do. Set"
              + " value.converter to match");
    }
    if (first == 0 || (first == 'n' && new String(json, UTF_8).strip().equals("null"))) {
      throw new BadRecord(NOT_A_DELETE.formatted(first == 0 ? "empty" : "the text null"));
    }
    if (first != '{') {
      throw new BadRecord(notAnObject());
    }
  }

  private static String notAnObject() {
    return "the value is not a JSON object, Map or Struct. To store it whole, set value.format=raw";
  }

  private static boolean isEnvelope(Schema schema) {
    Field after = schema.field("after");
    return after != null
        && after.schema().type() == Schema.Type.STRUCT
        && schema.field("op") != null
        && (schema.field("before") != null || String.valueOf(schema.name()).endsWith(".Envelope"));
  }

  private static @Nullable Body after(Object envelope) {
    Map<?, ?> fields =
        envelope instanceof byte[] json
            ? Json.fields("the value", json)
            : envelope instanceof Struct struct ? fields(struct) : (Map<?, ?>) envelope;
    Object op = fields.get("op");
    Object after = fields.get("after");
    boolean isRow =
        after instanceof Struct
            || after instanceof Map
            || (after instanceof byte[] json && Json.first(json) == '{');
    String code =
        op instanceof byte[] json ? new String(json, UTF_8).replace("\"", "") : String.valueOf(op);
    if (code.equals("d")) {
      return null;
    }
    if (code.equals("t")) {
      throw new BadRecord(
          "it is Debezium's TRUNCATE event, which has no order against other partitions. Empty the"
              + " table by hand");
    }
    if (after == null || !isRow || !Set.of("c", "u", "r").contains(code)) {
      throw new BadRecord(
          "the value is no Debezium envelope with op c, u, r or d and its row. For flattened"
              + " records set value.format=row");
    }
    return new Body(after instanceof Struct struct ? struct.schema() : null, after, true);
  }

  private static Map<String, @Nullable Object> fields(Struct struct) {
    Map<String, @Nullable Object> fields = new HashMap<>();
    struct
        .schema()
        .fields()
        .forEach(field -> fields.put(field.name(), struct.getWithoutDefault(field.name())));
    return fields;
  }

  byte[] json(@Nullable Layout layout) {
    return row instanceof byte[] json ? json : ConnectJson.of(schema, row, layout);
  }
}

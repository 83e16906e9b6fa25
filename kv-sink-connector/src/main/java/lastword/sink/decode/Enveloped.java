package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import lastword.compaction.Key;
import lastword.compaction.stored.Document;
import lastword.compaction.stored.FormatException;
import org.apache.kafka.connect.data.Decimal;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/** Reads JsonConverter's {@code {"schema":…,"payload":…}} from bytes, with no loss of digits. */
final class Enveloped {
  private static final byte[] SCHEMA_FIRST = "{\"schema\":".getBytes(UTF_8);
  private static final byte[] PAYLOAD_FIRST = "{\"payload\":".getBytes(UTF_8);
  private static final int MAX_CACHED = 1024;
  private static final Map<Key, Schema> SCHEMAS = new ConcurrentHashMap<>();

  private Enveloped() {}

  /** Null if the JSON is anything else. */
  static @Nullable SchemaAndValue read(byte[] json) {
    if (!(startsWith(json, SCHEMA_FIRST) || startsWith(json, PAYLOAD_FIRST))
        || !Json.isValid(json)) {
      return null;
    }
    Map<String, byte[]> parts = Json.fields("the record", json);
    byte[] schemaJson = parts.get("schema");
    byte[] payload = parts.get("payload");
    if (parts.size() != 2 || schemaJson == null || payload == null) {
      return null;
    }
    if (schemaJson[0] == 'n') {
      return new SchemaAndValue(null, payload[0] == 'n' ? null : payload);
    }
    Schema schema = cached(schemaJson);
    if (schema == null) {
      return null;
    }
    try {
      return Json.read(
          "the payload", payload, parser -> new SchemaAndValue(schema, value(parser, schema)));
    } catch (DataException | IllegalArgumentException e) {
      throw new BadRecord("the payload does not fit its schema");
    }
  }

  private static boolean startsWith(byte[] json, byte[] start) {
    int matched = 0;
    for (int i = 0; i < json.length && matched < start.length; i++) {
      if (json[i] == start[matched]) {
        matched++;
      } else if (json[i] < 0 || json[i] > ' ') {
        return false;
      }
    }
    return matched == start.length;
  }

  private static @Nullable Schema cached(byte[] json) {
    if (SCHEMAS.size() > MAX_CACHED) {
      SCHEMAS.clear();
    }
    try {
      return SCHEMAS.computeIfAbsent(
          new Key(json), key -> schema(Document.parse("A schema", json)));
    } catch (FormatException | IllegalArgumentException | DataException noSchema) {
      return null;
    }
  }

  private static Schema schema(Document json) {
    SchemaBuilder schema =
        switch (json.string("type")) {
          case "struct" -> {
            SchemaBuilder struct = SchemaBuilder.struct();
            json.objects("fields")
                .forEach(field -> struct.field(field.string("field"), schema(field)));
            yield struct;
          }
          case "array" -> SchemaBuilder.array(schema(json.object("items")));
          case "map" ->
              SchemaBuilder.map(schema(json.object("keys")), schema(json.object("values")));
          case "float" -> SchemaBuilder.float32();
          case "double" -> SchemaBuilder.float64();
          default ->
              SchemaBuilder.type(Schema.Type.valueOf(json.string("type").toUpperCase(Locale.ROOT)));
        };
    if (json.has("name")) {
      schema.name(json.string("name"));
    }
    if (json.has("parameters")) {
      Document parameters = json.object("parameters");
      parameters.names().forEach(name -> schema.parameter(name, parameters.string(name)));
    }
    return schema.optional().build();
  }

  private static @Nullable Object value(JsonParser parser, Schema schema) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return null;
    }
    if (token.isStructStart() == schema.type().isPrimitive()) {
      throw new IllegalArgumentException();
    }
    if (Decimal.LOGICAL_NAME.equals(schema.name())) {
      if (!token.isNumeric() && schema.parameters() == null) {
        throw new DataException("A Decimal's bytes mean nothing without its scale");
      }
      return token.isNumeric()
          ? parser.getDecimalValue()
          : Decimal.toLogical(schema, parser.getBinaryValue());
    }
    if (String.valueOf(schema.name())
        .matches("org\\.apache\\.kafka\\.connect\\.data\\.(Date|Time|Timestamp)")) {
      long count = parser.getLongValue();
      return java.util.Date.from(
          Instant.ofEpochMilli(
              schema.name().endsWith("Date") ? Duration.ofDays(count).toMillis() : count));
    }
    return switch (schema.type()) {
      case BOOLEAN -> parser.getBooleanValue();
      case INT8 -> parser.getByteValue();
      case INT16 -> parser.getShortValue();
      case INT32 -> parser.getIntValue();
      case INT64 -> parser.getLongValue();
      case FLOAT32 -> Float.valueOf(parser.getText());
      case FLOAT64 -> Double.valueOf(parser.getText());
      case STRING -> parser.getText();
      case BYTES -> parser.getBinaryValue();
      case ARRAY -> list(parser, schema);
      case MAP -> map(parser, schema);
      case STRUCT -> struct(parser, schema);
    };
  }

  private static List<@Nullable Object> list(JsonParser parser, Schema schema) throws IOException {
    List<@Nullable Object> list = new ArrayList<>();
    while (!parser.nextToken().isStructEnd()) {
      list.add(value(parser, schema.valueSchema()));
    }
    return list;
  }

  /** A map whose keys are no strings is written as an array of pairs. */
  private static Map<@Nullable Object, @Nullable Object> map(JsonParser parser, Schema schema)
      throws IOException {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    while (!parser.nextToken().isStructEnd()) {
      boolean pair = parser.currentToken() == JsonToken.START_ARRAY;
      if (pair) {
        parser.nextToken();
      }
      Object key = value(parser, schema.keySchema());
      parser.nextToken();
      map.put(key, value(parser, schema.valueSchema()));
      if (pair && parser.nextToken() != JsonToken.END_ARRAY) {
        throw new IllegalArgumentException();
      }
    }
    return map;
  }

  private static Struct struct(JsonParser parser, Schema schema) throws IOException {
    Struct struct = new Struct(schema);
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      Field field = schema.field(parser.currentName());
      if (field == null) {
        throw new IllegalArgumentException();
      }
      parser.nextToken();
      struct.put(field, value(parser, field.schema()));
    }
    return struct;
  }
}

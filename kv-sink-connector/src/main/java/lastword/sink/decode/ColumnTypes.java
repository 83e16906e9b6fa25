package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.jspecify.annotations.Nullable;

/** The column that a value gets: by its Connect schema, else by its JSON. */
final class ColumnTypes {
  private static final String SOURCE_TYPE = "lastword.type";

  private ColumnTypes() {}

  static Wanted field(String name, @Nullable Schema parent, byte[] json) {
    Field field = parent != null && parent.type() == Schema.Type.STRUCT ? parent.field(name) : null;
    return field == null
        ? new Wanted(name, guess(json), "text", false)
        : declared(name, field.schema());
  }

  /** For a key or value that goes to one column. */
  static Wanted whole(String name, @Nullable Schema schema, @Nullable Object value) {
    if (value instanceof byte[] || value instanceof ByteBuffer) {
      return new Wanted(
          name, Json.text(ConnectJson.bytes(value)).isPresent() ? "text" : "bytea", "text", false);
    }
    return schema == null
        ? field(name, null, ConnectJson.of(null, value, null))
        : declared(name, schema);
  }

  private static Wanted declared(String name, Schema schema) {
    return new Wanted(
        name, of(schema), schema.type() == Schema.Type.ARRAY ? "text[]" : "text", true);
  }

  private static String of(Schema schema) {
    Logical.Type logical = Logical.of(schema);
    String stated = schema.parameters() == null ? null : schema.parameters().get(SOURCE_TYPE);
    if (logical != null || stated != null) {
      return logical != null ? logical.column() : requireNonNull(stated);
    }
    return switch (schema.type()) {
      case BOOLEAN -> "boolean";
      case INT8, INT16 -> "smallint";
      case INT32 -> "integer";
      case INT64 -> "bigint";
      case FLOAT32 -> "real";
      case FLOAT64 -> "double precision";
      case STRING -> "text";
      case BYTES -> "bytea";
      case MAP, STRUCT -> "jsonb";
      case ARRAY ->
          schema.valueSchema().type().isPrimitive() || Logical.of(schema.valueSchema()) != null
              ? of(schema.valueSchema()) + "[]"
              : "jsonb";
    };
  }

  private static @Nullable String guess(byte[] json) {
    return switch (json[0]) {
      case 'n' -> null;
      case 't', 'f' -> "boolean";
      case '"' -> "text";
      case '{', '[' -> "jsonb";
      default ->
          json.length < 19 && Exact.isPlainInteger(new String(json, UTF_8)) ? "bigint" : "numeric";
    };
  }
}

package lastword.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import lastword.compaction.catalog.CatalogEntry;

/**
 * The bytes of a source's keys. They must be exactly the source's, or a look-up finds nothing.
 *
 * @param types each column's type as the catalog's signature has it; none if unknown
 * @param prefix what comes before the object of the columns
 */
record KeyLayout(String format, List<String> columns, List<String> types, String prefix) {
  private static final Set<String> BARE =
      Set.of("number", "money", "boolean", "int16", "int32", "int64", "float", "double");
  private static final Set<String> NESTED = Set.of("json", "hstore", "array", "composite");

  static KeyLayout json(List<String> columns) {
    return new KeyLayout("json", columns, List.of(), "");
  }

  static KeyLayout of(CatalogEntry.Keys keys) {
    // A signature is "name type, name type", with odd names in quotes.
    List<String> types =
        Stream.of(keys.signature().replaceAll("\"[^\"]*\"", "").split(", "))
            .map(column -> column.substring(column.lastIndexOf(' ') + 1))
            .toList();
    return switch (keys.format()) {
      case "plain" -> new KeyLayout("plain", keys.columns(), List.of(), "");
      case "connect-json" ->
          new KeyLayout("connect-json", keys.columns(), types, envelope(keys.columns(), types));
      case "json" -> {
        if (types.stream().anyMatch(NESTED::contains)) {
          throw new CacheException(
              "RowKeys has no serde for the key (%s). Use Serdes.String() and the key's JSON."
                  .formatted(keys.signature()),
              null);
        }
        yield new KeyLayout("json", keys.columns(), types, "");
      }
      default ->
          throw new CacheException(
              "This release does not know key.format=" + keys.format() + ". Upgrade lastword.",
              null);
    };
  }

  private static String envelope(List<String> columns, List<String> types) {
    StringBuilder out = new StringBuilder("{\"schema\":{\"type\":\"struct\",\"fields\":[");
    for (int i = 0; i < columns.size(); i++) {
      out.append(i == 0 ? "" : ",").append("{\"type\":\"").append(types.get(i));
      quote(columns.get(i), out.append("\",\"optional\":false,\"field\":")).append('}');
    }
    return out.append("],\"optional\":false},\"payload\":").toString();
  }

  boolean isBare(int column) {
    return BARE.contains(types.get(column));
  }

  byte[] write(List<Object> values) {
    if (values.size() != columns.size()) {
      throw new IllegalArgumentException(
          "The key has the columns %s, but %d values were given."
              .formatted(columns, values.size()));
    }
    if (format.equals("plain")) {
      return text(values.get(0)).getBytes(UTF_8);
    }
    StringBuilder out = new StringBuilder(prefix);
    for (int i = 0; i < columns.size(); i++) {
      quote(columns.get(i), out.append(i == 0 ? '{' : ',')).append(':');
      Object value = values.get(i);
      String text = text(value);
      boolean bare =
          types.isEmpty() ? value instanceof Number || value instanceof Boolean : isBare(i);
      // JSON has no such numbers.
      if (bare && !text.equals("NaN") && !text.endsWith("Infinity")) {
        out.append(text);
      } else {
        quote(text, out);
      }
    }
    return out.append(prefix.isEmpty() ? "}" : "}}").toString().getBytes(UTF_8);
  }

  static String text(Object value) {
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  /** Escapes as Postgres's to_json does. */
  private static StringBuilder quote(String text, StringBuilder out) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      int escape = c > '\\' ? -1 : "\b\f\n\r\t\"\\".indexOf(c);
      if (escape >= 0) {
        out.append('\\').append("bfnrt\"\\".charAt(escape));
      } else if (c < ' ') {
        out.append("\\u00").append(HexFormat.of().toHexDigits((byte) c));
      } else {
        out.append(c);
      }
    }
    return out.append('"');
  }
}

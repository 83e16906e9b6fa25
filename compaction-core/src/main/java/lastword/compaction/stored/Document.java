package lastword.compaction.stored;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A stored JSON object, with getters that say what is wrong with it. Unknown fields are ignored.
 */
public final class Document {
  private static final JsonFactory JSON = new JsonFactory();

  private final String what;
  private final Map<?, ?> fields;

  /** {@code what} names it in errors, such as "The catalog entry of orders". */
  public Document(String what, Map<?, ?> fields) {
    this.what = what;
    this.fields = fields;
  }

  public static Document parse(String what, byte[] json) {
    try (JsonParser parser = JSON.createParser(json)) {
      if (parser.nextToken() == JsonToken.START_OBJECT
          && read(parser) instanceof Map<?, ?> map
          && parser.nextToken() == null) {
        return new Document(what, map);
      }
      throw new FormatException(what + " is not a JSON object.");
    } catch (IOException e) {
      throw new FormatException(what + " is not valid JSON.");
    }
  }

  /** Writes maps, lists, strings, whole numbers and booleans. */
  public static String write(Map<String, ?> fields) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      write(fields, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(Object value, JsonGenerator out) throws IOException {
    if (value instanceof Map<?, ?> map) {
      out.writeStartObject();
      for (Map.Entry<?, ?> field : new TreeMap<>(map).entrySet()) {
        out.writeFieldName(field.getKey().toString());
        write(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof List<?> list) {
      out.writeStartArray();
      for (Object element : list) {
        write(element, out);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  private static @Nullable Object read(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> map = new LinkedHashMap<>();
      while (parser.nextToken() != JsonToken.END_OBJECT) {
        String name = parser.currentName();
        parser.nextToken();
        map.put(name, read(parser));
      }
      return map;
    }
    if (parser.currentToken() == JsonToken.START_ARRAY) {
      List<@Nullable Object> list = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        list.add(read(parser));
      }
      return list;
    }
    return switch (parser.currentToken()) {
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  /** Refuses a document whose {@code version} is above the one that this release writes. */
  public Document upToVersion(int known) {
    if (number("version") > known) {
      throw new FormatException(
          "%s has format version %d, and this release reads up to %d. Upgrade lastword."
              .formatted(what, number("version"), known));
    }
    return this;
  }

  public List<String> names() {
    return fields.keySet().stream().map(String::valueOf).toList();
  }

  public boolean has(String name) {
    return fields.get(name) != null;
  }

  public String string(String name) {
    return as(String.class, name, fields.get(name));
  }

  public long number(String name) {
    Object value = fields.get(name);
    return value instanceof Integer small ? small : as(Long.class, name, value);
  }

  /** A number from {@code least} up that fits an int. */
  public int count(String name, int least) {
    long count = number(name);
    return as(Integer.class, name, count >= least && count == (int) count ? (int) count : null);
  }

  public boolean flag(String name) {
    return as(Boolean.class, name, fields.get(name));
  }

  public Document object(String name) {
    return new Document(what, as(Map.class, name, fields.get(name)));
  }

  public List<String> strings(String name) {
    List<?> list = as(List.class, name, fields.get(name));
    return list.stream().map(element -> as(String.class, name, element)).toList();
  }

  public List<Document> objects(String name) {
    List<?> list = as(List.class, name, fields.get(name));
    return list.stream().map(element -> new Document(what, as(Map.class, name, element))).toList();
  }

  private <T> T as(Class<T> kind, String name, @Nullable Object value) {
    if (value == null || !kind.isInstance(value)) {
      throw new FormatException("%s has no readable field %s.".formatted(what, name));
    }
    return kind.cast(value);
  }
}

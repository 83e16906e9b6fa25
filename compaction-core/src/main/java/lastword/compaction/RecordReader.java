package lastword.compaction;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Reads a JSON object as a Java record. */
final class RecordReader implements ValueReader {
  private final String name;
  private final RecordComponent[] components;
  private final List<ValueReader> readers = new ArrayList<>();
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> loose = new HashMap<>();
  private final Constructor<?> constructor;

  RecordReader(Class<?> type, Set<Class<?>> outer) {
    name = type.getSimpleName();
    components = type.getRecordComponents();
    Set<Class<?>> enclosing = new HashSet<>(outer);
    enclosing.add(type);
    for (RecordComponent component : components) {
      ValueReader reader = ValueReader.of(component.getGenericType(), enclosing);
      if (reader == null) {
        throw new IllegalArgumentException(
            "RowValues cannot read %s.%s, a %s. Make it a String, or use a serde of your own."
                .formatted(name, component.getName(), component.getGenericType().getTypeName()));
      }
      exact.put(component.getName(), readers.size());
      loose.put(loosely(component.getName()), readers.size());
      readers.add(reader);
    }
    try {
      constructor =
          type.getDeclaredConstructor(
              Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException("Every record has its canonical constructor", e);
    }
    constructor.setAccessible(true);
  }

  /** A name without its case, and without what separates its words. */
  static String loosely(String name) {
    return name.replace("_", "").replace("-", "").replace(" ", "").toLowerCase(Locale.ROOT);
  }

  @Override
  public Object read(JsonParser parser, byte[] json) throws IOException {
    if (parser.currentToken() != JsonToken.START_OBJECT) {
      throw new IOException("A JSON object was expected.");
    }
    @Nullable Object[] values = new Object[components.length];
    boolean[] named = new boolean[components.length];
    for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
      parser.nextToken();
      Integer at = exact.containsKey(field) ? exact.get(field) : loose.get(loosely(field));
      if (at == null || named[at]) {
        parser.skipChildren();
      } else {
        named[at] = exact.containsKey(field);
        values[at] = read(at, parser, json);
      }
    }
    for (int at = 0; at < values.length; at++) {
      if (values[at] == null && components[at].getType().isPrimitive()) {
        throw new SerializationException(
            "The row has no value for %s.%s. Check the name, or give it a type that can be null."
                .formatted(name, components[at].getName()));
      }
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new SerializationException(
          "The constructor of " + name + " refused the row.",
          e.getCause() == null ? e : e.getCause());
    }
  }

  private @Nullable Object read(int at, JsonParser parser, byte[] json) throws IOException {
    try {
      return readers.get(at).readOrNull(parser, json);
    } catch (IllegalArgumentException | DateTimeException e) {
      // Without its cause, which quotes the value.
      throw new SerializationException(
          "The row's value for %s.%s is no %s. A String takes any column."
              .formatted(
                  name, components[at].getName(), components[at].getGenericType().getTypeName()));
    }
  }
}

package lastword.sink.decode;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * Reads in one pass a key whose fields are the key's columns, in order and by their exact names.
 */
final class UsualKey {
  private UsualKey() {}

  /** Null for any other key, and for a faulty one: {@link Keys} then takes the long way. */
  static @Nullable String @Nullable [] texts(
      @Nullable Schema schema, @Nullable Object key, Layout layout, SinkConfig config) {
    List<Slot> slots = layout.keySlots;
    @Nullable String[] texts = new String[slots.size()];
    boolean usual = false;
    try {
      if (Logical.of(schema) != null) {
        return null;
      } else if (key instanceof Struct struct) {
        usual = read(struct, slots, Strings.ofKey(true, layout, config), texts);
      } else if (key instanceof byte[] json && Json.first(json) == '{' && mayBeFields(layout)) {
        Payload payload = new Payload(json, Strings.ofKey(false, layout, config));
        usual = Json.read("the key", json, parser -> read(parser, payload, slots, texts));
      }
    } catch (BadRecord e) {
      return null;
    }
    return usual ? texts : null;
  }

  /** JsonConverter's envelope has two fields as well. */
  private static boolean mayBeFields(Layout layout) {
    String first = layout.keySlots.get(0).name();
    return layout.entry != null
        ? layout.entry.keys().format().equals("json")
        : !first.equals("schema") && !first.equals("payload");
  }

  private static boolean read(
      Struct key, List<Slot> slots, Strings strings, @Nullable String[] texts) {
    List<Field> fields = key.schema().fields();
    boolean usual = fields.size() == texts.length;
    for (int i = 0; usual && i < texts.length; i++) {
      Field field = fields.get(i);
      if (field.name().equals(slots.get(i).name())) {
        texts[i] = ConnectJson.text(field, ConnectJson.get(key, field), strings, slots.get(i));
      }
      usual = texts[i] != null;
    }
    return usual;
  }

  private static boolean read(
      JsonParser parser, Payload key, List<Slot> slots, @Nullable String[] texts)
      throws IOException {
    boolean usual = true;
    int count = 0;
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      usual &= count < texts.length && name.equals(slots.get(count).name());
      if (usual) {
        texts[count] = Cells.read(parser, key, slots.get(count));
        usual = texts[count++] != null;
      }
      parser.skipChildren();
    }
    return usual && count == texts.length;
  }
}

package lastword.sink.decode;

import java.util.Map;
import lastword.compaction.catalog.CatalogEntry;
import lastword.sink.shape.Layout;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/**
 * A record's key in the two ways that it can be read.
 *
 * @param fields each as JSON; empty if the key is no object
 * @param bare the key whole: bytes, or the JSON of a converted value
 */
@SuppressWarnings("ArrayRecordComponent")
record KeyInput(
    @Nullable Schema schema, Map<String, byte[]> fields, byte[] bare, boolean bareIsJson) {
  static KeyInput of(
      @Nullable Schema schema,
      @Nullable Object key,
      @Nullable Layout layout,
      @Nullable CatalogEntry entry) {
    if (key == null) {
      throw new BadRecord(
          "it has no key. Give records a key, or make one with the ValueToKey transform");
    }
    if (!ConnectJson.isUnparsed(key)) {
      byte[] json = ConnectJson.of(schema, key, layout);
      return new KeyInput(
          key instanceof Struct struct ? struct.schema() : schema,
          json[0] == '{' ? Json.fields("the key", json) : Map.of(),
          json,
          true);
    }
    Logical.Type logical = Logical.of(schema);
    if (logical != null) {
      return new KeyInput(schema, Map.of(), ConnectJson.of(schema, key, layout), true);
    }
    byte[] bytes = ConnectJson.unparsed(key);
    String format = entry == null ? "" : entry.keys().format();
    if (format.equals("plain") || Json.first(bytes) != '{') {
      return new KeyInput(null, Map.of(), bytes, false);
    }
    SchemaAndValue enveloped = format.equals("json") ? null : Enveloped.read(bytes);
    if (enveloped != null) {
      return of(enveloped.schema(), enveloped.value(), layout, entry);
    }
    try {
      return new KeyInput(null, Json.fields("the key", bytes), bytes, false);
    } catch (BadRecord notJson) {
      return new KeyInput(null, Map.of(), bytes, false);
    }
  }
}

package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import lastword.postgres.shape.Form;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;

/**
 * What the strings of one key or value stand for.
 *
 * @param holdJson whether one that is bound for a json column is JSON text
 * @param fromSource whether a source wrote them, whose strings are JSON text only for json types
 * @param areBase64 whether one that is bound for a bytea column is base 64
 */
record Strings(boolean holdJson, boolean fromSource, boolean areBase64) {
  static Strings ofKey(boolean hasSchema, Layout layout, SinkConfig config) {
    return new Strings(
        hasSchema,
        layout.entry != null,
        !hasSchema && config.valueFormat == SinkConfig.ValueFormat.DEBEZIUM);
  }

  /** Whether the column gets the string's content, and not the string as a JSON value. */
  boolean isText(String string, Slot slot) {
    return slot.type().form() != Form.Scalar.JSON
        || (holdJson && (!fromSource || Json.isValid(string.getBytes(UTF_8))));
  }
}

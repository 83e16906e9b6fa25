package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import lastword.postgres.json.PostgresText;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.PgType;
import lastword.sink.shape.Slot;
import org.jspecify.annotations.Nullable;

/** Reads one value as the text for one column. */
final class Cells {
  private Cells() {}

  /** The text of the value at the parser, or null for NULL. */
  static @Nullable String read(JsonParser parser, Payload payload, Slot slot) throws IOException {
    JsonToken token = parser.currentToken();
    Form form = slot.type().form();
    if (token == JsonToken.VALUE_STRING && payload.strings().isText(parser.getText(), slot)) {
      return string(parser.getText(), payload.strings(), slot);
    }
    if (token.isNumeric() && slot.isTemporal()) {
      throw BadRecord.of(
          slot,
          "the value is a bare number, and its unit is never guessed. Send ISO 8601 text, or a"
              + " schema");
    }
    if (token.isStructStart()) {
      form = structured(form, slot, payload);
    }
    try {
      return PostgresText.read(parser, payload.json(), form);
    } catch (JsonParseException e) {
      if (!Json.isValid(payload.json())) {
        throw e;
      }
      throw BadRecord.of(slot, e.getOriginalMessage().lines().findFirst().orElse(""));
    }
  }

  /** The same for a payload that is one value. */
  static @Nullable String read(Payload payload, Slot slot) {
    return Json.read(
            "the value", payload.json(), parser -> Optional.ofNullable(read(parser, payload, slot)))
        .orElse(null);
  }

  /** The text of a string for which {@link Strings#isText} holds. */
  static @Nullable String string(String text, Strings strings, Slot slot) {
    if (slot.type().form() == Form.Scalar.HSTORE
        && text.startsWith("{")
        && Json.isValid(text.getBytes(UTF_8))) {
      return read(new Payload(text.getBytes(UTF_8)), slot);
    }
    return slot.kind() == Slot.Kind.BYTES && !slot.isArray() ? bytes(text, strings, slot) : text;
  }

  private static Form structured(Form form, Slot slot, Payload payload) {
    if (form instanceof Form.ArrayOf array
        && array.element().form() == Form.Scalar.JSON
        && payload.strings().holdJson()) {
      PgType json = array.element();
      return new Form.ArrayOf(
          new PgType(
              json.oid(),
              json.baseOid(),
              json.sql(),
              json.fallback(),
              Form.Scalar.TEXT,
              json.structure(),
              json.labels()),
          ',');
    }
    // Text holds any JSON, and extension types such as vector are written like it.
    return form == Form.Scalar.TEXT
            && (slot.kind() == Slot.Kind.TEXT || slot.kind() == Slot.Kind.OTHER)
        ? Form.Scalar.JSON
        : form;
  }

  static String hex(byte[] bytes) {
    return "\\x" + HexFormat.of().formatHex(bytes);
  }

  private static String bytes(String text, Strings strings, Slot slot) {
    if (text.isEmpty() || text.startsWith("\\x") || Unavailable.is(text)) {
      return text;
    }
    if (!strings.areBase64()) {
      throw BadRecord.of(
          slot,
          "the value may be base64 or text, and that is never guessed. Send \\x and hex digits, or"
              + " a schema");
    }
    try {
      return hex(Base64.getDecoder().decode(text));
    } catch (IllegalArgumentException e) {
      throw BadRecord.of(slot, "the value is not base64");
    }
  }
}

package lastword.postgres.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import lastword.postgres.shape.Form;
import org.jspecify.annotations.Nullable;

/** Reads the text of one array, composite or hstore as Postgres prints it, and writes its JSON. */
final class NestedJson {
  private static final byte[] NULL_WORD = "NULL".getBytes(UTF_8);

  /** Without limits, so that it refuses nothing that Postgres takes for JSON. */
  private static final JsonFactory CHECKER =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final byte[] text;
  private final int end;
  private final Bytes out;
  private int at;

  NestedJson(byte[] text, int from, int to, Bytes out) {
    this.text = text;
    this.at = from;
    this.end = to;
    this.out = out;
  }

  /** Returns false if JSON would lose something. */
  boolean array(Form.ArrayOf array) {
    // Bounds are printed first, and only when one does not start at 1.
    if (text[at] != '{') {
      return false;
    }
    while (at < end) {
      byte b = text[at];
      if (b == '{' || b == '}' || b == array.delimiter()) {
        out.add(b == '{' ? '[' : b == '}' ? ']' : ',');
        at++;
        continue;
      }
      byte[] element = token(array.delimiter(), '}');
      Form form = array.element().form();
      if (b != '"' && Arrays.equals(element, NULL_WORD)) {
        out.add(ValueJson.NULL);
      } else if (form instanceof Form.ArrayOf
          || isJson(form, element, '[')
          || !member(form, element)) {
        // An element that is an array would read back as one more dimension.
        return false;
      }
    }
    return true;
  }

  /** The elements of an array that has one dimension and starts at 1; else empty. */
  Optional<List<@Nullable String>> flatElements(char delimiter) {
    if (text[at] != '{' || text[at + 1] == '{') {
      return Optional.empty();
    }
    List<@Nullable String> elements = new ArrayList<>();
    for (at++; at < end - 1; at++) {
      boolean quoted = text[at] == '"';
      byte[] element = token(delimiter, '}');
      elements.add(
          !quoted && Arrays.equals(element, NULL_WORD) ? null : new String(element, UTF_8));
    }
    return Optional.of(elements);
  }

  /** Returns false if JSON would lose something, or the text is from before an ALTER TYPE. */
  boolean composite(Form.Composite composite) {
    // Such a text can have as many fields as the type has now, but of other types.
    Bytes own = new Bytes();
    try {
      if (!new NestedJson(text, at, end, own).fields(composite)) {
        return false;
      }
      byte[] json = own.take();
      try (JsonParser parser = CHECKER.createParser(json)) {
        parser.nextToken();
        parser.skipChildren();
        out.add(json);
        return parser.nextToken() == null;
      }
    } catch (IndexOutOfBoundsException | NumberFormatException | IOException ofAnotherType) {
      return false;
    }
  }

  private boolean fields(Form.Composite composite) {
    char separator = '{';
    for (Form.Field field : composite.fields()) {
      if (at >= end - 1) {
        return false;
      }
      at++;
      out.add(separator);
      separator = ',';
      out.add(ValueJson.string(field.name()));
      out.add(':');
      if (text[at] == ',' || text[at] == ')') {
        out.add(ValueJson.NULL);
      } else if (!member(field.type().form(), token(',', ')'))) {
        return false;
      }
    }
    out.add(composite.fields().isEmpty() ? "{}" : "}");
    return composite.fields().isEmpty() || at == end - 1;
  }

  /** Turns {@code "a"=>"1", "b"=>NULL} into what the extension's cast to json gives. */
  void hstore() {
    out.add('{');
    while (at < end) {
      member(Form.Scalar.TEXT, token('=', '='));
      out.add(": ");
      at += "=>".length();
      boolean quoted = text[at] == '"';
      byte[] value = token(',', ',');
      if (quoted) {
        member(Form.Scalar.TEXT, value);
      } else {
        out.add(ValueJson.NULL);
      }
      if (at < end) {
        out.add(", ");
        at += ", ".length();
      }
    }
    out.add('}');
  }

  private boolean member(Form form, byte[] value) {
    // A JSON null in here would read back as SQL NULL.
    return !isJson(form, value, 'n') && ValueJson.writeExactly(form, value, 0, value.length, out);
  }

  private static boolean isJson(Form form, byte[] value, char kind) {
    return form == Form.Scalar.JSON && ValueJson.kind(value, 0, value.length) == kind;
  }

  /** Reads up to either stop, or a quoted value with its backslashes and doubled quotes. */
  private byte[] token(char stop, char otherStop) {
    int start = at;
    if (text[at] != '"') {
      while (at < end && text[at] != stop && text[at] != otherStop) {
        at++;
      }
      return Arrays.copyOfRange(text, start, at);
    }
    ByteArrayOutputStream value = new ByteArrayOutputStream();
    for (at++; text[at] != '"' || (at + 1 < end && text[at + 1] == '"'); at++) {
      if (text[at] == '\\' || text[at] == '"') {
        at++;
      }
      value.write(text[at]);
    }
    at++;
    return value.toByteArray();
  }
}

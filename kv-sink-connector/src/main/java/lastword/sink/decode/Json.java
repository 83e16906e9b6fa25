package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import lastword.postgres.json.PostgresText;
import lastword.postgres.shape.Form;

/** The JSON parser with the sink's limits, and its errors in words. */
final class Json {
  static final int MAX_DEPTH = 1000;
  private static final int MAX_BYTES = 64 << 20;

  /** Postgres's numeric has up to 131,072 digits before the point and 16,383 after. */
  private static final int MAX_DIGITS = 150_000;

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(MAX_DIGITS)
                  .maxStringLength(MAX_BYTES)
                  .maxNameLength(MAX_BYTES)
                  .build())
          .build();

  /** Reads a whole document, from its first token. */
  interface Reader<T> {
    T read(JsonParser parser) throws IOException;
  }

  private Json() {}

  /** {@code what} is "the key" or "the value". */
  static <T> T read(String what, byte[] json, Reader<T> reader) {
    if (json.length > MAX_BYTES) {
      throw new BadRecord(
          "%s has %d bytes of JSON, and the limit is 64 MiB".formatted(what, json.length));
    }
    try (JsonParser parser = FACTORY.createParser(json)) {
      parser.nextToken();
      T result = reader.read(parser);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "More follows its end");
      }
      return result;
    } catch (StreamConstraintsException e) {
      throw tooDeep(what);
    } catch (IOException e) {
      String why =
          e instanceof JsonProcessingException bad && bad.getLocation() != null
              ? " near byte " + bad.getLocation().getByteOffset()
              : "";
      throw new BadRecord(what + " is not valid JSON" + why);
    }
  }

  static BadRecord tooDeep(String what) {
    return new BadRecord(
        "%s is nested more than %d deep, or has a number of more than %d digits"
            .formatted(what, MAX_DEPTH, MAX_DIGITS));
  }

  static boolean isValid(byte[] json) {
    try {
      return read(
          "the text",
          json,
          parser -> {
            boolean present = parser.currentToken() != null;
            parser.skipChildren().finishToken();
            return present;
          });
    } catch (BadRecord e) {
      return false;
    }
  }

  /** The first byte that is no white space, or 0. */
  static byte first(byte[] json) {
    for (byte b : json) {
      if (b != ' ' && b != '\n' && b != '\r' && b != '\t') {
        return b;
      }
    }
    return 0;
  }

  /** The fields of an object, each as its own JSON. */
  static Map<String, byte[]> fields(String what, byte[] object) {
    return read(
        what,
        object,
        parser -> {
          Map<String, byte[]> fields = new LinkedHashMap<>();
          while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            parser.nextToken();
            fields.put(
                name,
                requireNonNullElse(PostgresText.read(parser, object, Form.Scalar.JSON), "null")
                    .getBytes(UTF_8));
          }
          return fields;
        });
  }

  /** The text, if the bytes are UTF-8 that Postgres can hold as text. */
  static Optional<String> text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    boolean intact = text.indexOf('\ufffd') < 0 || Arrays.equals(text.getBytes(UTF_8), bytes);
    return intact && text.indexOf(0) < 0 ? Optional.of(text) : Optional.empty();
  }
}

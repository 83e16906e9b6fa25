package lastword.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads a source's key as the values of its columns. */
final class KeyReader {
  private static final JsonFactory JSON = new JsonFactory();

  private KeyReader() {}

  static List<Object> read(KeyLayout layout, byte[] key) throws IOException {
    if (layout.format().equals("plain")) {
      return List.of(new String(key, UTF_8));
    }
    int from = Math.min(key.length, layout.prefix().getBytes(UTF_8).length);
    try (JsonParser parser = JSON.createParser(key, from, key.length - from)) {
      List<Object> values = new ArrayList<>();
      expect(parser.nextToken() == JsonToken.START_OBJECT);
      for (String column : layout.columns()) {
        expect(column.equals(parser.nextFieldName()));
        JsonToken token = parser.nextToken();
        expect(token != null && token.isScalarValue() && token != JsonToken.VALUE_NULL);
        values.add(scalar(parser));
      }
      expect(parser.nextToken() == JsonToken.END_OBJECT);
      return List.copyOf(values);
    }
  }

  private static Object scalar(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (!token.isNumeric()) {
      return token.isBoolean() ? parser.getBooleanValue() : parser.getText();
    }
    boolean whole =
        token == JsonToken.VALUE_NUMBER_INT
            && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
    return whole ? (Object) parser.getLongValue() : parser.getDecimalValue();
  }

  private static void expect(boolean found) throws IOException {
    if (!found) {
      throw new IOException("The key has other fields.");
    }
  }
}

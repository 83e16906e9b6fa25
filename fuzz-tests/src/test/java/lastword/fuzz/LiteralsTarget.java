package lastword.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import lastword.postgres.json.Bytes;
import lastword.postgres.json.PostgresText;
import lastword.postgres.json.ValueJson;
import lastword.postgres.shape.Form;

/**
 * Arrays, composites and hstores go to JSON and come back the same. A composite from before an
 * ALTER TYPE, which the stream can hold, still gives valid JSON.
 */
final class LiteralsTarget implements Target {
  private static final JsonFactory JSON = new JsonFactory();

  @Override
  public List<byte[]> seeds() {
    return IntStream.range(0, 200)
        .mapToObj(
            seed -> {
              byte[] choices = new byte[80];
              new Random(seed).nextBytes(choices);
              return choices;
            })
        .toList();
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    Literals literals = new Literals(input);
    Form type = literals.composite(3);
    Form altered = literals.composite(2);
    Literals.Value value = literals.value(type);

    assertThat(readBack(type, json(type, value.printed())))
        .isEqualTo(literals.lossy ? value.printed() : value.quoted());

    try (JsonParser parser = JSON.createParser(json(altered, value.printed()))) {
      parser.nextToken();
      parser.skipChildren();
      assertThat(parser.nextToken()).isNull();
    }
    return !literals.lossy;
  }

  private static byte[] json(Form form, String printed) {
    // Between other values, as in a row.
    byte[] text = ("\"" + printed + "\"").getBytes(UTF_8);
    Bytes out = new Bytes();
    ValueJson.write(form, text, 1, text.length - 1, out);
    return out.take();
  }

  private static String readBack(Form form, byte[] json) throws IOException {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      String text = PostgresText.read(parser, json, form);
      assertThat(parser.nextToken()).isNull();
      return text;
    }
  }
}

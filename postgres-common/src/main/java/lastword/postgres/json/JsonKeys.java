package lastword.postgres.json;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import lastword.postgres.Sql;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.Form;

/** An object of the key's columns, in key order and with no spaces. */
final class JsonKeys implements KeyCodec {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          // Values are cut out by their byte offsets, which only UTF-8 has.
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          // A numeric key can have more digits than the parser allows by default.
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNumberLength(Integer.MAX_VALUE).build())
          .build();

  private final List<Column> columns;
  private final RowJson writer;

  JsonKeys(List<Column> columns) {
    this.columns = columns;
    this.writer = new RowJson(columns);
  }

  @Override
  public void write(Tuple key, Bytes out) {
    writer.write(key, out);
  }

  @Override
  public Optional<List<String>> read(byte[] key) {
    return fields(key, columns, column -> column.type().form());
  }

  /** Reads an object that has exactly these columns, in this order. */
  static Optional<List<String>> fields(
      byte[] json, List<Column> columns, Function<Column, Form> form) {
    try (JsonParser parser = JSON.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        return Optional.empty();
      }
      List<String> values = new ArrayList<>();
      for (Column column : columns) {
        if (!column.name().equals(parser.nextFieldName())) {
          return Optional.empty();
        }
        parser.nextToken();
        // A key column is never SQL NULL, so a null here is JSON's.
        values.add(
            Objects.requireNonNullElse(
                PostgresText.read(parser, json, form.apply(column)), "null"));
      }
      boolean ended = parser.nextToken() == JsonToken.END_OBJECT && parser.nextToken() == null;
      return ended ? Optional.of(values) : Optional.empty();
    } catch (IOException notJson) {
      return Optional.empty();
    }
  }

  @Override
  public String signature() {
    return columns.stream()
        .map(column -> Sql.display(column.name()) + " " + kind(column.type().form()))
        .collect(joining(", "));
  }

  private static String kind(Form form) {
    if (form instanceof Form.Scalar scalar) {
      return scalar.name().toLowerCase(Locale.ROOT);
    }
    return form instanceof Form.Money
        ? "money"
        : form instanceof Form.ArrayOf ? "array" : "composite";
  }
}

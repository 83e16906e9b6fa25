package lastword.fuzz;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lastword.postgres.shape.Form;

/** Makes types and values as the input's bytes decide, and prints them as Postgres does. */
final class Literals {
  /**
   * A value that is not NULL.
   *
   * @param quoted the same with every part in quotes, as lastword writes a literal
   */
  record Value(String printed, String quoted) {}

  private static final List<String> PIECES =
      List.of(
          "a", "NULL", "null", "\"", "\\", "{", "}", "(", ")", ",", ";", "=>", " ", "\n", "é", "[");
  private static final List<String> NUMBERS = List.of("0", "-1.50", "1e+100", "NaN", "-Infinity");
  private static final List<String> JSON =
      List.of("1", "\"a\\\"\"", "{\"a\": [1, {}]}", "[1]", "null");

  /** Whether a value was made that JSON cannot hold. */
  boolean lossy;

  private final byte[] choices;
  private int at;

  Literals(byte[] choices) {
    this.choices = choices;
  }

  Form composite(int depth) {
    return Forms.composite(Stream.generate(() -> form(depth)).limit(next(4)).toArray(Form[]::new));
  }

  Form form(int depth) {
    return switch (next(depth == 0 ? 6 : 9)) {
      case 0, 1 -> Form.Scalar.TEXT;
      case 2 -> Form.Scalar.NUMBER;
      case 3 -> Form.Scalar.BOOLEAN;
      case 4 -> Form.Scalar.JSON;
      case 5 -> Form.Scalar.HSTORE;
      case 6 -> composite(depth - 1);
      default -> new Form.ArrayOf(Forms.type(0, form(depth - 1)), next(4) == 3 ? ';' : ',');
    };
  }

  Value value(Form form) {
    if (form instanceof Form.ArrayOf array) {
      int length = next(4);
      return array(array, length == 0 || next(4) < 3 ? List.of(length) : List.of(2, length));
    }
    if (form instanceof Form.Composite composite) {
      List<Value> fields = new ArrayList<>();
      for (Form.Field field : composite.fields()) {
        fields.add(member(field.type().form(), "", "(),", true));
      }
      return joined(fields, "(", ",", ",", ")");
    }
    return switch ((Form.Scalar) form) {
      case NUMBER -> plain(NUMBERS.get(next(NUMBERS.size())));
      case JSON -> plain(JSON.get(next(JSON.size())));
      case BOOLEAN -> next(2) == 0 ? new Value("t", "true") : new Value("f", "false");
      case HSTORE -> joined(Stream.generate(this::pair).limit(next(3)).toList(), "", ", ", ",", "");
      default -> plain(text());
    };
  }

  private Value array(Form.ArrayOf array, List<Integer> lengths) {
    String delimiter = String.valueOf(array.delimiter());
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < lengths.get(0); i++) {
      elements.add(
          lengths.size() > 1
              ? array(array, lengths.subList(1, 2))
              : member(array.element().form(), "NULL", "{}" + delimiter, false));
    }
    return joined(elements, "{", delimiter, delimiter, "}");
  }

  private Value member(Form form, String forNull, String special, boolean ofComposite) {
    if (next(6) == 5) {
      return plain(forNull);
    }
    Value value = value(form);
    String text = value.printed();
    boolean json = form == Form.Scalar.JSON;
    lossy |= json && text.equals("null");
    lossy |= !ofComposite && (form instanceof Form.ArrayOf || (json && text.startsWith("[")));
    boolean bare =
        !text.isEmpty()
            && !text.equalsIgnoreCase(forNull)
            && text.chars().noneMatch(c -> (special + "\"\\ \n").indexOf(c) >= 0);
    return new Value(
        bare ? text : quote(text, ofComposite ? "\"" : "\\"), quote(value.quoted(), "\\"));
  }

  private Value pair() {
    return plain(quote(text(), "\\") + "=>" + (next(4) == 3 ? "NULL" : quote(text(), "\\")));
  }

  private String text() {
    return Stream.generate(() -> PIECES.get(next(PIECES.size())))
        .limit(next(4))
        .collect(Collectors.joining());
  }

  private int next(int bound) {
    return at < choices.length ? Byte.toUnsignedInt(choices[at++]) % bound : 0;
  }

  private static Value plain(String text) {
    return new Value(text, text);
  }

  private static String quote(String text, String beforeQuote) {
    return '"' + text.replace("\\", "\\\\").replace("\"", beforeQuote + '"') + '"';
  }

  private static Value joined(
      List<Value> parts, String open, String printed, String quoted, String close) {
    return new Value(
        open + join(parts, Value::printed, printed) + close,
        open + join(parts, Value::quoted, quoted) + close);
  }

  private static String join(List<Value> parts, Function<Value, String> text, String separator) {
    return parts.stream().map(text).collect(Collectors.joining(separator));
  }
}

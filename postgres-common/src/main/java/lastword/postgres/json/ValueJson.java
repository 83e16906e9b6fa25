package lastword.postgres.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import lastword.postgres.shape.Form;
import org.jspecify.annotations.Nullable;

/** Writes a value's text as the JSON that {@code to_json} gives, straight from the bytes. */
public final class ValueJson {
  static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] ZONE_MINUTES = ":00".getBytes(UTF_8);

  /** What each byte becomes inside a string; null for those that stay. */
  private static final byte[][] ESCAPES = new byte[256][];

  static {
    for (int b = 0; b < 0x20; b++) {
      ESCAPES[b] = "\\u%04x".formatted(b).getBytes(UTF_8);
    }
    String raw = "\b\f\n\r\t\"\\";
    for (int i = 0; i < raw.length(); i++) {
      ESCAPES[raw.charAt(i)] = new byte[] {'\\', (byte) "bfnrt\"\\".charAt(i)};
    }
  }

  private ValueJson() {}

  /** Writes a column's value, as its text in a string where JSON would lose some of it. */
  public static void write(Form form, byte[] text, int from, int to, Bytes out) {
    int mark = out.size();
    if (!writeExactly(form, text, from, to, out)) {
      out.cut(mark);
      string(text, from, to, out);
    }
  }

  /** Returns false, with part of the value written, if JSON would lose something. */
  static boolean writeExactly(Form form, byte[] text, int from, int to, Bytes out) {
    if (form instanceof Form.Scalar scalar) {
      switch (scalar) {
        case TEXT -> string(text, from, to, out);
        case NUMBER -> number(text, from, to, out);
        case BOOLEAN -> out.add(text[from] == 't' ? TRUE : FALSE);
        case JSON -> out.add(text, from, to);
        case TIMESTAMP, TIMESTAMPTZ -> timestamp(text, from, to, out);
        case HSTORE -> new NestedJson(text, from, to, out).hstore();
      }
      return true;
    }
    if (form instanceof Form.Money money) {
      money(text, from, to, money.scale(), out);
      return true;
    }
    NestedJson nested = new NestedJson(text, from, to, out);
    return form instanceof Form.ArrayOf array
        ? nested.array(array)
        : nested.composite((Form.Composite) form);
  }

  /** The texts of an array's elements, if it has one dimension and starts at 1. */
  public static Optional<List<@Nullable String>> flatElements(Form.ArrayOf array, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return new NestedJson(bytes, 0, bytes.length, new Bytes()).flatElements(array.delimiter());
  }

  public static byte[] string(String text) {
    Bytes out = new Bytes();
    string(text, out);
    return out.take();
  }

  public static void string(String text, Bytes out) {
    byte[] bytes = text.getBytes(UTF_8);
    string(bytes, 0, bytes.length, out);
  }

  static void string(byte[] text, int from, int to, Bytes out) {
    out.add('"');
    int plain = from;
    for (int i = from; i < to; i++) {
      byte[] escape = ESCAPES[text[i] & 0xff];
      if (escape != null) {
        out.add(text, plain, i);
        out.add(escape);
        plain = i + 1;
      }
    }
    out.add(text, plain, to);
    out.add('"');
  }

  /** The first byte of a JSON text, which tells its kind: {@code n} for null. */
  static byte kind(byte[] json, int from, int to) {
    int at = from;
    while (at < to - 1 && (json[at] & 0xff) <= ' ') {
      at++;
    }
    return json[at];
  }

  private static void number(byte[] text, int from, int to, Bytes out) {
    // Only NaN and the infinities end in a letter, and JSON has no such numbers.
    if (text[to - 1] <= '9') {
      out.add(text, from, to);
    } else {
      string(text, from, to, out);
    }
  }

  /** Turns {@code 0044-03-15 12:00:00+00 BC} into {@code 0044-03-15T12:00:00+00:00 BC}. */
  private static void timestamp(byte[] text, int from, int to, Bytes out) {
    int space = from;
    while (space < to && text[space] != ' ') {
      space++;
    }
    out.add('"');
    out.add(text, from, space);
    if (space < to) {
      int end = text[to - 1] == 'C' ? to - 3 : to;
      out.add('T');
      out.add(text, space + 1, end);
      if (text[end - 3] == '+') {
        out.add(ZONE_MINUTES);
      }
      out.add(text, end, to);
    }
    out.add('"');
  }

  /** Every locale prints all the digits of the stored integer, and a minus or parentheses. */
  private static void money(byte[] text, int from, int to, int scale, Bytes out) {
    StringBuilder digits = new StringBuilder();
    boolean negative = false;
    for (int i = from; i < to; i++) {
      negative |= text[i] == '-' || text[i] == '(';
      if (text[i] >= '0' && text[i] <= '9') {
        digits.append((char) text[i]);
      }
    }
    BigDecimal amount = new BigDecimal(new BigInteger(digits.toString()), scale);
    out.add((negative ? amount.negate() : amount).toPlainString());
  }
}

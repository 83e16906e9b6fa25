package lastword.sink.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.PgType;
import lastword.sink.shape.Slot;

/** Refuses a value that Postgres would round, cut or guess at. */
final class Exact {
  private static final Pattern NUMBER =
      Pattern.compile("-?\\d{1,1000}(\\.\\d{1,1000})?([eE][-+]?\\d{1,3})?");
  private static final Pattern FRACTION = Pattern.compile("[.,](\\d*[1-9])");
  private static final Pattern VARCHAR = Pattern.compile("character varying\\((\\d+)\\)");

  private Exact() {}

  /** The bytes to send for a value's text. */
  static byte[] bytes(String text, Slot slot) {
    String exact = text;
    if (slot.kind() == Slot.Kind.INTEGER && !slot.isArray()) {
      exact = integer(text, slot);
    } else if (slot.isTemporal()) {
      exact = Moments.checked(text, slot);
    } else if (text.endsWith(" ") && losesSpaces(text, slot)) {
      throw BadRecord.of(slot, "the value is too long");
    }
    Integer scale = slot.scale();
    if (scale != null && isRounded(text, slot, scale)) {
      boolean widens = slot.type().baseOid() == PgType.NUMERIC;
      throw BadRecord.of(
          slot,
          "the value has more decimal places than the column, and would be rounded. Widen the"
              + " column",
          widens ? "numeric" : null);
    }
    for (int i = 0; i < exact.length(); i++) {
      char c = exact.charAt(i);
      if (c == 0) {
        throw BadRecord.of(
            slot, "the value has a NUL character, which Postgres cannot store in text");
      }
      if (Character.isSurrogate(c) && Character.isBmpCodePoint(exact.codePointAt(i++))) {
        throw BadRecord.of(slot, "the value has half of a surrogate pair, which is no character");
      }
    }
    return exact.getBytes(UTF_8);
  }

  private static boolean isRounded(String text, Slot slot, int scale) {
    if (hasAtMostPlaces(text, scale)) {
      return false;
    }
    if (slot.kind() == Slot.Kind.DECIMAL && NUMBER.matcher(text).matches()) {
      BigDecimal number = new BigDecimal(text);
      return number.scale() > scale
          && number.signum() != 0
          && number.stripTrailingZeros().scale() > scale;
    }
    return !(slot.type().form() instanceof Form.Money)
        && FRACTION
            .matcher(text)
            .results()
            .anyMatch(digits -> digits.group().startsWith(".") && digits.group(1).length() > scale);
  }

  /** Settles the usual number, which has only digits and a point, without parsing it. */
  private static boolean hasAtMostPlaces(String text, int scale) {
    int point = -1;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '.' && point < 0) {
        point = i;
      } else if (c < '0' || c > '9') {
        return false;
      }
    }
    return (point < 0 ? 0 : text.length() - point - 1) <= scale;
  }

  /**
   * A whole number such as 42.0 in the form that Postgres takes. What is no number is left to it.
   */
  private static String integer(String text, Slot slot) {
    int bits =
        slot.type().baseOid() == PgType.INT8 ? 63 : slot.type().baseOid() == PgType.INT4 ? 31 : 15;
    if ((text.length() <= bits * 3 / 10 && isPlainInteger(text))
        || !NUMBER.matcher(text).matches()) {
      return text;
    }
    BigDecimal number = new BigDecimal(text).stripTrailingZeros();
    if (number.scale() > 0) {
      throw BadRecord.of(slot, "the value is not a whole number", "numeric");
    }
    BigInteger whole = number.toBigInteger();
    if (whole.bitLength() > bits) {
      throw BadRecord.of(
          slot, "the value is out of range", whole.bitLength() > 63 ? "numeric" : "bigint");
    }
    return whole.toString();
  }

  /** Whether this is how Postgres itself prints an integer. */
  static boolean isPlainInteger(String text) {
    int first = text.startsWith("-") ? 1 : 0;
    for (int i = first; i < text.length(); i++) {
      if (text.charAt(i) < '0' || text.charAt(i) > '9') {
        return false;
      }
    }
    return text.length() > first && (text.charAt(first) != '0' || text.length() == 1);
  }

  /** Postgres refuses a value that is too long, unless only spaces are over: those it cuts. */
  private static boolean losesSpaces(String text, Slot slot) {
    Matcher varchar = VARCHAR.matcher(slot.declared());
    return varchar.matches()
        && text.codePointCount(0, text.length()) > Integer.parseInt(varchar.group(1));
  }
}

package lastword.partitioner;

import java.math.BigDecimal;
import java.math.BigInteger;

/** The exact floor modulus of an id of any size. Keys can be personal, so no error quotes one. */
final class Ids {
  private Ids() {}

  /** Returns -1 unless this part of the {@link Text} is a decimal integer. */
  static int decimal(Object text, int from, int to, int partitions) {
    boolean negative = Text.at(text, from) == '-';
    int first = negative ? from + 1 : from;
    // A long holds the first 18 digits of any id, and most ids have no more.
    int cut = Math.min(to, first + 18);
    long rest = 0;
    for (int i = first; i < cut; i++) {
      int digit = Text.within(text, i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      rest = rest * 10 + digit;
    }
    for (int i = cut; i < to; i++) {
      if (!Text.isDigit(Text.within(text, i))) {
        return -1;
      }
      rest = rest % partitions * 10 + (Text.within(text, i) - '0');
    }
    return first < to ? Math.floorMod(negative ? -rest : rest, partitions) : -1;
  }

  static int suffix(Object text, int partitions) {
    int end = Text.length(text);
    int start = end;
    while (Text.isDigit(Text.at(text, start - 1))) {
      start--;
    }
    if (start == end) {
      throw new IllegalArgumentException("The key does not end in an integer.");
    }
    return decimal(text, start, end, partitions);
  }

  static int number(Number id, int partitions) {
    if (id instanceof Long
        || id instanceof Integer
        || id instanceof Short
        || id instanceof Byte
        || (id instanceof BigInteger && ((BigInteger) id).bitLength() < Long.SIZE)) {
      return Math.floorMod(id.longValue(), partitions);
    }
    if (id instanceof Double || id instanceof Float) {
      // The remainder of a double is exact, and is NaN for NaN and the infinities.
      double rest = id.doubleValue() % partitions;
      if (rest != Math.rint(rest)) {
        throw notWhole();
      }
      return Math.floorMod((int) rest, partitions);
    }
    return large(id, BigInteger.valueOf(partitions));
  }

  /** Goes by the number's text, since longValue() drops fractions and high bits in silence. */
  private static int large(Number id, BigInteger partitions) {
    BigDecimal exact;
    try {
      exact = new BigDecimal(id.toString()).stripTrailingZeros();
    } catch (NumberFormatException e) {
      throw notWhole();
    }
    if (exact.scale() > 0) {
      throw notWhole();
    }
    BigInteger zeros = BigInteger.TEN.modPow(BigInteger.valueOf(-(long) exact.scale()), partitions);
    return exact.unscaledValue().multiply(zeros).mod(partitions).intValue();
  }

  private static IllegalArgumentException notWhole() {
    return new IllegalArgumentException("The key is a number, but not an integer.");
  }
}

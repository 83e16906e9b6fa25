package lastword.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Quantities and keys as people read them. */
public final class Words {
  private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB");

  private Words() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Such as "1 table" or "10,000 rows". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  public static String percent(double fraction) {
    return String.format(Locale.ROOT, "%.1f %%", 100 * fraction).replace(".0 ", " ");
  }

  public static String size(long bytes) {
    int unit =
        Math.min(SIZES.size() - 1, (63 - Long.numberOfLeadingZeros(Math.max(1, bytes))) / 10);
    return scaled(bytes, 1L << (10 * unit), SIZES.get(unit));
  }

  public static String time(long millis) {
    if (millis >= 86_400_000) {
      return scaled(millis, 86_400_000, "d");
    }
    if (millis >= 3_600_000) {
      return scaled(millis, 3_600_000, "h");
    }
    return millis >= 60_000 ? scaled(millis, 60_000, "min") : scaled(millis, 1000, "s");
  }

  private static String scaled(long amount, long unit, String name) {
    return String.format(Locale.ROOT, "%.1f %s", (double) amount / unit, name).replace(".0 ", " ");
  }

  /** The bytes as a string, if they are UTF-8. */
  public static Optional<String> text(byte[] bytes) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException binary) {
      return Optional.empty();
    }
  }

  /** Text if it is safe to print on one line, else hex. */
  public static String printable(byte[] bytes) {
    return text(bytes)
        .filter(text -> text.chars().noneMatch(Character::isISOControl))
        .orElseGet(() -> "0x" + HexFormat.of().formatHex(bytes));
  }

  /** Quotes a word for a shell, if it needs that. */
  public static String quote(String word) {
    return word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** Rows as lines whose columns are aligned. */
  public static List<String> table(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    rows.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length())));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - row.get(i).length()))
                    .collect(joining("  "))
                    .stripTrailing())
        .toList();
  }
}

package lastword.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lastword.postgres.json.Tuple;

/**
 * Any values come back from their COPY line, and any line is refused or split within its bounds.
 */
final class CopyTarget implements Target {
  private static final String SPECIAL = "\\\b\f\n\r\t\013";

  @Override
  public List<byte[]> seeds() {
    return Target.texts("1\t\\N\ta\\tb\\\\N\n", "\t\t\n", "é|\\|\0|\b\f\r\013|N\t\\\t\\\n");
  }

  @Override
  public boolean accepts(byte[] input) {
    // Here a bar parts the values, and a lone NUL stands for NULL.
    List<String> values =
        Stream.of(new String(input, ISO_8859_1).split("\\|", -1))
            .map(value -> value.equals("\0") ? null : value)
            .toList();
    String line =
        values.stream().map(CopyTarget::escaped).collect(Collectors.joining("\t", "", "\n"));
    assertThat(values(Tuple.ofCopyLine(line.getBytes(ISO_8859_1), values.size())))
        .isEqualTo(values);

    try {
      assertThat(values(Tuple.ofCopyLine(input, 3))).hasSize(3);
      return true;
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageContaining("COPY");
      return false;
    }
  }

  private static String escaped(String value) {
    if (value == null) {
      return "\\N";
    }
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < value.length(); i++) {
      int special = SPECIAL.indexOf(value.charAt(i));
      text.append(special < 0 ? value.substring(i, i + 1) : "\\" + "\\bfnrtv".charAt(special));
    }
    return text.toString();
  }

  private static List<String> values(Tuple row) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < row.width(); i++) {
      values.add(
          row.has(i)
              ? new String(row.data(), row.start(i), row.end(i) - row.start(i), ISO_8859_1)
              : null);
    }
    return values;
  }
}

package lastword.partitioner;

import static java.util.stream.Collectors.toUnmodifiableList;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The names by which settings choose among an enum's constants. */
final class Labels {
  private Labels() {}

  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  static List<String> of(Enum<?>[] constants) {
    return Arrays.stream(constants).map(Labels::of).collect(toUnmodifiableList());
  }

  /** {@code kind} says in an error what the constants are. */
  static <E extends Enum<E>> E find(E[] constants, String label, String kind) {
    List<String> labels = of(constants);
    if (!labels.contains(label)) {
      throw new IllegalArgumentException(
          "There is no " + kind + " " + label + ". Use one of " + String.join(", ", labels) + ".");
    }
    return constants[labels.indexOf(label)];
  }
}

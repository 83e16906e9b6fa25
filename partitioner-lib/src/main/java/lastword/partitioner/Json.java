package lastword.partitioner;

import static lastword.partitioner.Text.at;

/**
 * Steps through JSON in a {@link Text} by index, without allocation or recursion. A value that is
 * only passed over is checked no further than is needed to find its end.
 */
final class Json {
  private Json() {}

  /** The opening quote of an object's first name, or -1 if it is empty. */
  static int firstName(Object text, int object) {
    int index = skipSpace(text, object + 1);
    return at(text, index) == '}' ? -1 : expect(text, index, '"');
  }

  /** The opening quote of the name after this one, or -1 at the object's end. */
  static int nextName(Object text, int name) {
    int index = skipSpace(text, end(text, value(text, name)));
    if (at(text, index) == '}') {
      return -1;
    }
    return expect(text, skipSpace(text, expect(text, index, ',') + 1), '"');
  }

  /** The start of this name's value. */
  static int value(Object text, int name) {
    return skipSpace(text, expect(text, skipSpace(text, endOfString(text, name)), ':') + 1);
  }

  /** The index after the value that starts here. */
  static int end(Object text, int start) {
    int first = at(text, start);
    if (first == '"') {
      return endOfString(text, start);
    }
    return first == '{' || first == '[' ? endOfNested(text, start) : endOfWord(text, start);
  }

  static int skipSpace(Object text, int from) {
    int index = from;
    while (isSpace(at(text, index))) {
      index++;
    }
    return index;
  }

  static IllegalArgumentException broken() {
    return new IllegalArgumentException("The key starts as JSON, but is not valid JSON.");
  }

  static int endOfString(Object text, int quote) {
    int index = quote + 1;
    for (int unit = inside(text, index); unit != '"'; unit = inside(text, index)) {
      index += unit == '\\' ? 2 : 1;
    }
    return index + 1;
  }

  private static int endOfNested(Object text, int start) {
    int index = start;
    int depth = 0;
    do {
      int unit = inside(text, index);
      if (unit == '{' || unit == '[') {
        depth++;
      } else if (unit == '}' || unit == ']') {
        depth--;
      }
      index = unit == '"' ? endOfString(text, index) : index + 1;
    } while (depth > 0);
    return index;
  }

  /** A number, true, false or null. */
  private static int endOfWord(Object text, int start) {
    int index = start;
    while (isInWord(at(text, index))) {
      index++;
    }
    if (index == start) {
      throw broken();
    }
    return index;
  }

  private static boolean isInWord(int unit) {
    return Text.isDigit(unit) || Character.isLetter(unit) || "+-.".indexOf(unit) >= 0;
  }

  private static boolean isSpace(int unit) {
    return unit == ' ' || unit == '\n' || unit == '\r' || unit == '\t';
  }

  private static int inside(Object text, int index) {
    int unit = at(text, index);
    if (unit == Text.END) {
      throw broken();
    }
    return unit;
  }

  private static int expect(Object text, int index, char unit) {
    if (at(text, index) != unit) {
      throw broken();
    }
    return index;
  }
}

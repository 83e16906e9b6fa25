package lastword.partitioner;

/**
 * Reads a key that is either UTF-8 bytes or a CharSequence. It travels as an Object, because a
 * wrapper would be an allocation for each record.
 */
final class Text {
  static final int END = -1;

  private Text() {}

  static int length(Object text) {
    return text instanceof byte[] ? ((byte[]) text).length : ((CharSequence) text).length();
  }

  /** The byte or char at an index, or END on either side of the text. */
  static int at(Object text, int index) {
    return index < 0 || index >= length(text) ? END : within(text, index);
  }

  /** The same for an index that is known to lie in the text. */
  static int within(Object text, int index) {
    return text instanceof byte[]
        ? ((byte[]) text)[index] & 0xff
        : ((CharSequence) text).charAt(index);
  }

  static boolean isDigit(int unit) {
    return unit >= '0' && unit <= '9';
  }

  /** Whether the JSON string whose opening quote is at this index spells the name. */
  static boolean spells(Object text, int quote, String name) {
    int index = quote + 1;
    int matched = 0;
    while (at(text, index) != '"') {
      int point = at(text, index++);
      if (point == '\\') {
        int letter = at(text, index++);
        point = letter == 'u' ? hex(text, index) : unescaped(letter);
        index += letter == 'u' ? 4 : 0;
      } else if (point >= 0xc0 && text instanceof byte[]) {
        point &= point >= 0xf0 ? 0x07 : point >= 0xe0 ? 0x0f : 0x1f;
        while ((at(text, index) & 0xc0) == 0x80) {
          point = (point << 6) | (at(text, index++) & 0x3f);
        }
      }
      if (matched == name.length()
          || point != (point > 0xffff ? name.codePointAt(matched) : name.charAt(matched))) {
        return false;
      }
      matched += Character.charCount(point);
    }
    return matched == name.length();
  }

  /** Negative if one of the four is no hex digit. */
  private static int hex(Object text, int from) {
    int value = 0;
    for (int i = from; i < from + 4; i++) {
      value = (value << 4) | Character.digit(at(text, i), 16);
    }
    return value;
  }

  private static int unescaped(int letter) {
    int known = "bfnrt".indexOf(letter);
    return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
  }
}

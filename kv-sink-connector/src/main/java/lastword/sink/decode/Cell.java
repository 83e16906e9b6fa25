package lastword.sink.decode;

import org.jspecify.annotations.Nullable;

/** The two things that a cell may hold beside a value and NULL. No UTF-8 text looks like either. */
public final class Cell {
  private static final byte[] DEFAULT = {-1};
  private static final byte[] KEEP = {-2};

  private Cell() {}

  /** The record lacks this column. */
  static byte[] absent() {
    return DEFAULT;
  }

  /** The record says that this column is as it was. */
  static byte[] unchanged() {
    return KEEP;
  }

  public static boolean isAbsent(byte @Nullable [] cell) {
    return cell == DEFAULT;
  }

  public static boolean isUnchanged(byte @Nullable [] cell) {
    return cell == KEEP;
  }

  public static boolean anyUnchanged(byte[] @Nullable [] cells) {
    for (byte[] cell : cells) {
      if (cell == KEEP) {
        return true;
      }
    }
    return false;
  }
}

package lastword.postgres.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A buffer that grows, meant to be used again for each row. */
public final class Bytes {
  private static final int INITIAL = 256;
  private static final int KEPT = 1 << 20;

  private byte[] data = new byte[INITIAL];
  private int size;

  public void add(int b) {
    reserve(1);
    data[size++] = (byte) b;
  }

  public void add(byte[] bytes) {
    add(bytes, 0, bytes.length);
  }

  public void add(byte[] bytes, int from, int to) {
    reserve(to - from);
    System.arraycopy(bytes, from, data, size, to - from);
    size += to - from;
  }

  public void add(String text) {
    add(text.getBytes(UTF_8));
  }

  public int size() {
    return size;
  }

  /** Forgets all but the first {@code length} bytes. */
  public void cut(int length) {
    size = length;
  }

  /** Returns the contents and empties the buffer. */
  public byte[] take() {
    byte[] contents = Arrays.copyOf(data, size);
    size = 0;
    if (data.length > KEPT) {
      data = new byte[INITIAL];
    }
    return contents;
  }

  private void reserve(int more) {
    if (data.length - size < more) {
      data = Arrays.copyOf(data, Math.max(Math.addExact(size, more), data.length * 2));
    }
  }
}

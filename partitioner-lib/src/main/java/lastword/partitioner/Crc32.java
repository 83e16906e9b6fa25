package lastword.partitioner;

/** CRC-32 by tables, eight bytes a step. On keys, which are short, the JDK's is slower. */
final class Crc32 {
  private static final int POLYNOMIAL = 0xedb88320;

  /** At {@code 256 * n + b}, the remainder of the byte b with n zero bytes after it. */
  private static final int[] TABLES = new int[8 * 256];

  static {
    for (int i = 0; i < TABLES.length; i++) {
      int crc = i < 256 ? i : TABLES[i - 256];
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc >>> 1) ^ ((crc & 1) == 0 ? 0 : POLYNOMIAL);
      }
      TABLES[i] = crc;
    }
  }

  private Crc32() {}

  static int of(byte[] key) {
    int crc = -1;
    int at = 0;
    for (; at + 8 <= key.length; at += 8) {
      crc =
          remainder(Hashes.littleEndian(key, at + 4), 0)
              ^ remainder(crc ^ Hashes.littleEndian(key, at), 4);
    }
    if (at + 4 <= key.length) {
      crc = remainder(crc ^ Hashes.littleEndian(key, at), 0);
      at += 4;
    }
    int left = key.length - at;
    crc = left > 0 ? step(crc, key[at]) : crc;
    crc = left > 1 ? step(crc, key[at + 1]) : crc;
    return ~(left > 2 ? step(crc, key[at + 2]) : crc);
  }

  private static int step(int crc, byte next) {
    return TABLES[(crc ^ next) & 0xff] ^ (crc >>> 8);
  }

  /** Of four bytes with so many zero bytes after them. */
  private static int remainder(int word, int zeros) {
    int base = zeros * 256;
    return (TABLES[base + 768 + (word & 0xff)] ^ TABLES[base + 512 + ((word >>> 8) & 0xff)])
        ^ (TABLES[base + 256 + ((word >>> 16) & 0xff)] ^ TABLES[base + (word >>> 24)]);
  }
}

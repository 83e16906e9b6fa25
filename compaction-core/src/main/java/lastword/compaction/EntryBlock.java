package lastword.compaction;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import lastword.compaction.stored.FormatException;

/**
 * Checks a snapshot's block before its entries are trusted. A checksum shows only that they are as
 * they were written, and one that was written wrongly would fail the cache on every start.
 */
final class EntryBlock {
  private EntryBlock() {}

  static void check(byte[] bytes, int length, int partitions) {
    ByteBuffer block = ByteBuffer.wrap(bytes, 0, length);
    try {
      while (block.hasRemaining()) {
        int end = below(block.getInt(), block.remaining() + 1L) + block.position();
        int keyLength = below(number(block) >>> 1, end);
        block.position(below((long) block.position() + keyLength, end));
        below(number(block), partitions);
        number(block);
        number(block);
        below(block.position(), end + 1L);
        block.position(end);
      }
    } catch (BufferUnderflowException e) {
      throw damaged();
    }
  }

  private static long number(ByteBuffer block) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = block.get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
  }

  private static int below(long number, long limit) {
    if (number < 0 || number >= limit) {
      throw damaged();
    }
    return (int) number;
  }

  private static FormatException damaged() {
    return new FormatException("It is damaged: an entry cannot be read.");
  }
}

package lastword.compaction;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One record as a single array, which never changes once it can be read. Snapshots hold these
 * bytes, so the layout is part of their format:
 *
 * <pre>
 * key length * 2 + (1 for a tombstone) | key | partition | offset | timestamp + 1 | value
 * </pre>
 *
 * Numbers take seven bits a byte, the lowest first; a set top bit says that more follow. The
 * timestamp takes extra bytes to fill the room that the JVM would leave as padding, so that records
 * of nearly the same size fit each other's arrays.
 */
final class Entry {
  private Entry() {}

  static byte[] of(
      ByteBuffer key, @Nullable ByteBuffer value, int partition, long offset, long timestamp) {
    int keyLength = key.remaining();
    int valueLength = value == null ? 0 : value.remaining();
    long head = keyLength * 2L + (value == null ? 1 : 0);
    long time = Math.max(-1, timestamp) + 1;
    int fixed = width(head) + keyLength + width(partition) + width(offset) + width(time);
    byte[] entry = new byte[(fixed + valueLength + 7) & ~7];
    int at = write(entry, 0, width(head), head);
    key.get(key.position(), entry, at, keyLength);
    at = write(entry, at + keyLength, width(partition), partition);
    at = write(entry, at, width(offset), offset);
    at = write(entry, at, entry.length - valueLength - at, time);
    if (value != null) {
      value.get(value.position(), entry, at, valueLength);
    }
    return entry;
  }

  /** A tombstone that takes this entry's place and, being older than any record, hides no other. */
  static byte[] expired(byte[] entry) {
    return of(ByteBuffer.wrap(key(entry)), null, partition(entry), Long.MAX_VALUE, -1);
  }

  static boolean isTombstone(byte[] entry) {
    return (entry[0] & 1) != 0;
  }

  /** The entry if it holds a value. */
  static byte @Nullable [] ifLive(byte @Nullable [] entry) {
    return entry == null || isTombstone(entry) ? null : entry;
  }

  static int keyStart(byte[] entry) {
    return skip(entry, 0);
  }

  static int keyEnd(byte[] entry) {
    return keyStart(entry) + (int) (read(entry, 0) >>> 1);
  }

  static byte[] key(byte[] entry) {
    return Arrays.copyOfRange(entry, keyStart(entry), keyEnd(entry));
  }

  static int partition(byte[] entry) {
    return (int) read(entry, keyEnd(entry));
  }

  static long offset(byte[] entry) {
    return read(entry, skip(entry, keyEnd(entry)));
  }

  static long timestamp(byte[] entry) {
    return read(entry, timestampStart(entry)) - 1;
  }

  static byte[] value(byte[] entry) {
    return Arrays.copyOfRange(entry, valueStart(entry), entry.length);
  }

  static boolean sameValue(byte[] a, byte[] b) {
    return Arrays.equals(a, valueStart(a), a.length, b, valueStart(b), b.length);
  }

  /** Of the entry without its padding, so that it is the same however the record was laid out. */
  static long checksum(byte[] entry) {
    long time = timestamp(entry) + 1;
    byte[] shortest = new byte[width(time)];
    write(shortest, 0, shortest.length, time);
    CRC32C sum = new CRC32C();
    sum.update(entry, 0, timestampStart(entry));
    sum.update(shortest);
    sum.update(entry, valueStart(entry), entry.length - valueStart(entry));
    return sum.getValue();
  }

  /** Names the record in a message. Keys and values may be personal data, and stay out. */
  static String place(byte[] entry) {
    return "partition " + partition(entry) + ", offset " + offset(entry);
  }

  private static int timestampStart(byte[] entry) {
    return skip(entry, skip(entry, keyEnd(entry)));
  }

  private static int valueStart(byte[] entry) {
    return skip(entry, timestampStart(entry));
  }

  private static int width(long number) {
    return (70 - Long.numberOfLeadingZeros(number | 1)) / 7;
  }

  private static int write(byte[] to, int from, int width, long number) {
    int at = from;
    long rest = number;
    for (; at < from + width - 1; rest >>>= 7) {
      to[at++] = (byte) (rest | 0x80);
    }
    to[at] = (byte) rest;
    return at + 1;
  }

  private static long read(byte[] bytes, int from) {
    long number = 0;
    for (int at = from, shift = 0; ; at++, shift += 7) {
      number |= (bytes[at] & 0x7fL) << shift;
      if (bytes[at] >= 0) {
        return number;
      }
    }
  }

  private static int skip(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] < 0) {
      at++;
    }
    return at + 1;
  }
}

package lastword.compaction;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.concurrent.ThreadLocalRandom;

/** One table's hash of keys. Its seed is random, so no set of keys is slow in every table. */
final class KeyHash {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final long seed = ThreadLocalRandom.current().nextLong();

  int ofEntry(byte[] entry) {
    return of(entry, Entry.keyStart(entry), Entry.keyEnd(entry));
  }

  int of(byte[] key, int from, int to) {
    long hash = seed + to - from;
    if (to - from < Long.BYTES) {
      long word = 0;
      for (int at = from; at < to; at++) {
        word = word << 8 | (key[at] & 0xff);
      }
      return (int) mix(mix(hash) ^ word);
    }
    for (int at = from; at < to - Long.BYTES; at += Long.BYTES) {
      hash = mix(hash ^ (long) WORDS.get(key, at));
    }
    return (int) mix(hash ^ (long) WORDS.get(key, to - Long.BYTES));
  }

  private static long mix(long word) {
    long half = word * 0x9e3779b97f4a7c15L;
    long whole = (half ^ (half >>> 32)) * 0xd6e8feb86659fd93L;
    return whole ^ (whole >>> 32);
  }
}

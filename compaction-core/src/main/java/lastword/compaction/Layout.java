package lastword.compaction;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * The arrays of a {@link Table}: entries in their places, and an open-addressed index of them. A
 * slot is 0, or a place + 1 in the bits of the mask and the key's hash in the others.
 */
record Layout(AtomicIntegerArray slots, int mask, AtomicReferenceArray<byte[]> places) {
  static Layout holding(long entries) {
    int slots = Math.toIntExact(Long.highestOneBit(Math.max(8, entries) * 4 / 3) * 2);
    return new Layout(
        new AtomicIntegerArray(slots), slots - 1, new AtomicReferenceArray<>(slots / 4 * 3));
  }

  /** The key's place or, if it has none, the complement of the free slot that it would take. */
  int find(int hash, byte[] key, int from, int to) {
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      int slot = slots.getAcquire(at);
      if (slot == 0) {
        return ~at;
      }
      if (((slot ^ hash) & ~mask) == 0) {
        byte[] entry = places.getAcquire((slot & mask) - 1);
        if (Arrays.equals(entry, Entry.keyStart(entry), Entry.keyEnd(entry), key, from, to)) {
          return (slot & mask) - 1;
        }
      }
    }
  }

  void add(int hash, int at, int place, byte[] entry) {
    places.setRelease(place, entry);
    slots.setRelease(at, (hash & ~mask) | (place + 1));
  }
}

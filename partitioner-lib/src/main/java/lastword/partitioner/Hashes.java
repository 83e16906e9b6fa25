package lastword.partitioner;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.DigestException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Hashes of a key. None allocates, after a thread's first call. */
final class Hashes {
  private static final VarHandle LITTLE_ENDIAN =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final ThreadLocal<Sha256> SHA256 = ThreadLocal.withInitial(Sha256::new);
  private static final int MURMUR_SEED = 0x9747b28c;
  private static final int MURMUR_FACTOR = 0x5bd1e995;

  private Hashes() {}

  /** Kafka has this too, but in a class that is no part of its public interface. */
  static int murmur2(byte[] key) {
    int hash = MURMUR_SEED ^ key.length;
    int words = key.length >> 2;
    for (int i = 0; i < words; i++) {
      int word = littleEndian(key, i << 2) * MURMUR_FACTOR;
      hash = (hash * MURMUR_FACTOR) ^ ((word ^ (word >>> 24)) * MURMUR_FACTOR);
    }
    int left = key.length & 3;
    if (left > 0) {
      int at = words << 2;
      hash ^= key[at] & 0xff;
      hash ^= left > 1 ? (key[at + 1] & 0xff) << 8 : 0;
      hash ^= left > 2 ? (key[at + 2] & 0xff) << 16 : 0;
      hash *= MURMUR_FACTOR;
    }
    hash = (hash ^ (hash >>> 13)) * MURMUR_FACTOR;
    return hash ^ (hash >>> 15);
  }

  static int fnv1a(byte[] key) {
    int hash = 0x811c9dc5;
    for (byte b : key) {
      hash = (hash ^ (b & 0xff)) * 0x01000193;
    }
    return hash;
  }

  /** FNV-1a in 64 bits. No placement depends on it. */
  static long fingerprint(byte[] key) {
    long hash = 0xcbf29ce484222325L;
    for (byte b : key) {
      hash = (hash ^ (b & 0xff)) * 0x100000001b3L;
    }
    return hash;
  }

  static int sha256(byte[] key) {
    return SHA256.get().head(key);
  }

  static int littleEndian(byte[] bytes, int at) {
    return (int) LITTLE_ENDIAN.get(bytes, at);
  }

  private static final class Sha256 {
    private final MessageDigest digest;
    private final byte[] output = new byte[32];

    Sha256() {
      try {
        digest = MessageDigest.getInstance("SHA-256");
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException("Every JVM has SHA-256", e);
      }
    }

    int head(byte[] key) {
      digest.update(key);
      try {
        digest.digest(output, 0, output.length);
      } catch (DigestException e) {
        throw new IllegalStateException("A SHA-256 digest has 32 bytes", e);
      }
      return littleEndian(output, 0);
    }
  }
}

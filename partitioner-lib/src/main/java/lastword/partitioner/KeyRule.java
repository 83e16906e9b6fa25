package lastword.partitioner;

/** The rules that always put a key in the same partition, and so are safe for compacted topics. */
public enum KeyRule implements Placement {
  /** Kafka's own default. */
  MURMUR2,

  /** The floor modulus of the id that {@link ModuloKey#AUTO} finds in the key. */
  MODULO,

  /** The first four bytes of the SHA-256 digest, little-endian and unsigned. */
  SHA256,

  /** The default of librdkafka and kcat. */
  CRC32,

  /** The default of Sarama. */
  FNV1A;

  @Override
  public int partition(byte[] key, int partitions) {
    return this == MODULO
        ? ModuloKey.AUTO.partition(key, partitions)
        : Integer.remainderUnsigned(hash(key), checked(partitions));
  }

  /** The unsigned number whose remainder is the partition. The modulo rule has none. */
  int hash(byte[] key) {
    if (this == MURMUR2) {
      return Hashes.murmur2(key) & Integer.MAX_VALUE;
    }
    if (this == CRC32) {
      return Crc32.of(key);
    }
    return this == FNV1A ? Math.abs(Hashes.fnv1a(key)) : Hashes.sha256(key);
  }

  /** Returns the name that settings use, such as {@code murmur2}. */
  public String label() {
    return Labels.of(this);
  }

  /**
   * Returns the rule with this label.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static KeyRule named(String label) {
    return Labels.find(values(), label, "rule");
  }

  static int checked(int partitions) {
    if (partitions < 1) {
      throw new IllegalArgumentException("A topic has at least one partition, not " + partitions);
    }
    return partitions;
  }
}

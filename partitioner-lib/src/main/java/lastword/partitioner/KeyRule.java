package lastword.partitioner;

/** The rules that always put a key in the same partition, and so are safe for compacted topics. */
public enum KeyRule implements Placement {
  /** Kafka's own default. */
  MURMUR2 {
    @Override
    int place(byte[] key, int partitions) {
      return remainder(Hashes.murmur2(key) & Integer.MAX_VALUE, partitions);
    }
  },

  /** The floor modulus of the id that {@link ModuloKey#AUTO} finds in the key. */
  MODULO {
    @Override
    int place(byte[] key, int partitions) {
      return ModuloKey.AUTO.partition(key, partitions);
    }
  },

  /** The first four bytes of the SHA-256 digest, little-endian and unsigned. */
  SHA256 {
    @Override
    int place(byte[] key, int partitions) {
      return remainder(Hashes.sha256(key), partitions);
    }
  },

  /** The default of librdkafka and kcat. */
  CRC32 {
    @Override
    int place(byte[] key, int partitions) {
      return remainder(Crc32.of(key), partitions);
    }
  },

  /** The default of Sarama. */
  FNV1A {
    @Override
    int place(byte[] key, int partitions) {
      return remainder(Math.abs(Hashes.fnv1a(key)), partitions);
    }
  };

  @Override
  public int partition(byte[] key, int partitions) {
    return place(key, checked(partitions));
  }

  abstract int place(byte[] key, int partitions);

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

  /** Takes the hash as unsigned. A power of two needs no division. */
  static int remainder(int hash, int partitions) {
    int mask = partitions - 1;
    return (partitions & mask) == 0 ? hash & mask : Integer.remainderUnsigned(hash, partitions);
  }

  static int checked(int partitions) {
    if (partitions < 1) {
      throw new IllegalArgumentException("A topic has at least one partition, not " + partitions);
    }
    return partitions;
  }
}

package lastword.partitioner;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The modulo rule, once for each way to find the id in a key: the values of {@code
 * modulo.partitioner.key}. The partition is {@code floorMod(id, partitions)}.
 */
public enum ModuloKey implements Placement {
  /**
   * A decimal integer of any length, perhaps negative, or a JSON object whose only field is one.
   * The integer may be in a JSON string, and the whole in Connect's schema and payload envelope.
   */
  AUTO,

  /** The digits that end the key: 42 in {@code hunt-42}. */
  SUFFIX,

  /** Exactly four bytes, big-endian and signed, as Kafka's IntegerSerializer writes them. */
  INT32BE,

  /** Exactly eight bytes, big-endian and signed, as Kafka's LongSerializer writes them. */
  INT64BE,

  /** The first four bytes, little-endian and unsigned. */
  UINT32LE;

  @Override
  public int partition(byte[] key, int partitions) {
    return place(null, key, null, KeyRule.checked(partitions));
  }

  /** Returns {@link #AUTO} with {@code modulo.partitioner.field} set to this name. */
  public static Placement field(String name) {
    return new Field(Objects.requireNonNull(name));
  }

  /** Returns the name that settings use, such as {@code int64be}. */
  public String label() {
    return Labels.of(this);
  }

  /**
   * Returns the value with this label.
   *
   * @throws IllegalArgumentException if there is none
   */
  public static ModuloKey named(String label) {
    return Labels.find(values(), label, "modulo key");
  }

  /** A number or text is read before its bytes, which a serializer may have encoded in any way. */
  int place(@Nullable Object key, byte[] bytes, @Nullable String field, int partitions) {
    if (this != AUTO && this != SUFFIX) {
      return Math.floorMod(binary(bytes), partitions);
    }
    if (key instanceof Number) {
      return Ids.number((Number) key, partitions);
    }
    Object text = key instanceof CharSequence ? key : bytes;
    return this == AUTO ? JsonIds.find(text, field, partitions) : Ids.suffix(text, partitions);
  }

  private long binary(byte[] key) {
    int size = this == INT64BE ? 8 : 4;
    if (this == UINT32LE ? key.length < size : key.length != size) {
      throw new IllegalArgumentException(
          "The key's length is " + key.length + ", and " + label() + " reads " + size + " bytes.");
    }
    if (this == UINT32LE) {
      return Integer.toUnsignedLong(Hashes.littleEndian(key, 0));
    }
    long id = key[0];
    for (int i = 1; i < size; i++) {
      id = (id << 8) | (key[i] & 0xff);
    }
    return id;
  }

  static final class Field implements Placement {
    private final String name;

    Field(String name) {
      this.name = name;
    }

    @Override
    public int partition(byte[] key, int partitions) {
      return AUTO.place(null, key, name, KeyRule.checked(partitions));
    }
  }
}

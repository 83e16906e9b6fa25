package lastword.compaction;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import lastword.compaction.catalog.CatalogEntry;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serializer;

/** A serde of {@link RowKeys}: a key of some Java type as the values of its columns. */
record RowKey<K>(
    KeyLayout layout, Kind kind, Function<K, List<Object>> split, Function<List<Object>, K> join)
    implements Serde<K> {

  /** What a lone column must be for the Java type to fit it. */
  enum Kind {
    NUMBER,
    TEXT,
    ANY
  }

  /** The serde that writes the same bytes as the source that describes its keys so. */
  RowKey<K> adaptedTo(String topic, CatalogEntry.Keys keys) {
    KeyLayout theirs = KeyLayout.of(keys);
    boolean fits =
        kind == Kind.ANY
            || !keys.format().equals("json")
            || theirs.isBare(0) == (kind == Kind.NUMBER);
    if (!keys.columns().equals(layout.columns()) || !fits) {
      throw new CacheException(
          "The key of topic %s is (%s), which the serde for %s does not match. Use the RowKeys serde for those columns and types."
              .formatted(topic, keys.signature(), layout.columns()),
          null);
    }
    return new RowKey<>(theirs, kind, split, join);
  }

  @Override
  public Serializer<K> serializer() {
    return (topic, key) -> key == null ? null : layout.write(split.apply(key));
  }

  @Override
  public Deserializer<K> deserializer() {
    return (topic, bytes) -> {
      try {
        return bytes == null ? null : join.apply(KeyReader.read(layout, bytes));
      } catch (IOException | IllegalArgumentException e) {
        throw new SerializationException(
            "A key of topic %s is not of the columns %s and this serde's type, in key.format=%s."
                .formatted(topic, layout.columns(), layout.format()),
            e);
      }
    };
  }
}

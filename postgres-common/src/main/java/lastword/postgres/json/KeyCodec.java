package lastword.postgres.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;

/** Writes one table's keys in one format, and reads them back. Safe for any number of threads. */
public interface KeyCodec {
  /** {@code key} holds the key's columns, in key order. */
  void write(Tuple key, Bytes out);

  /** The Postgres text of each key column, or empty if the bytes are no key in this format. */
  Optional<List<String>> read(byte[] key);

  /** What the modulo rule places a key by: its first column's text, or nothing if it is no key. */
  default byte[] firstColumn(byte[] key) {
    return read(key).map(texts -> texts.get(0)).orElse("").getBytes(UTF_8);
  }

  /** A text that differs when the same row would get other key bytes. */
  String signature();
}

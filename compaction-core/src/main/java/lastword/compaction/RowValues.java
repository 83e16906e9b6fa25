package lastword.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;

/** Serdes for the JSON rows that lastword's source writes. They only read: the source writes. */
public final class RowValues {
  private static final JsonFactory JSON = new JsonFactory();

  /** How JsonConverter begins a Struct with its schema. */
  private static final byte[] ENVELOPE =
      "{\"schema\":{\"type\":\"struct\",\"fields\":[".getBytes(UTF_8);

  private RowValues() {}

  /**
   * Returns a serde that reads a row as a Java record. The component {@code inStock} takes the
   * column {@code in_stock}. Other columns are ignored, and a missing one is null.
   *
   * <p>A component may be a String (which takes any column, and JSON as its text), a boolean,
   * short, int, long, float or double or its box, a BigDecimal, BigInteger, UUID, Instant,
   * OffsetDateTime, LocalDate, LocalDateTime, LocalTime, byte[] or enum, another such record, or a
   * List of these.
   *
   * @throws IllegalArgumentException if a component has another type
   */
  public static <R extends Record> Serde<R> record(Class<R> type) {
    ValueReader reader = new RecordReader(type, Set.of());
    return Serdes.serdeFrom(
        (topic, row) -> {
          throw new SerializationException(
              "RowValues only reads rows. To write, use a serde of your own.");
        },
        (topic, json) -> json == null ? null : type.cast(read(reader, type, json)));
  }

  private static Object read(ValueReader reader, Class<?> type, byte[] json) {
    try (JsonParser parser = JSON.createParser(json)) {
      parser.nextToken();
      if (Arrays.equals(
          json, 0, Math.min(json.length, ENVELOPE.length), ENVELOPE, 0, ENVELOPE.length)) {
        // Past the schema and the name "payload", to the row.
        parser.nextToken();
        parser.nextValue();
        parser.skipChildren();
        parser.nextValue();
      }
      return reader.read(parser, json);
    } catch (IOException e) {
      // Without its cause, which quotes the row.
      throw new SerializationException(
          "The value is not the JSON of a " + type.getSimpleName() + ".");
    }
  }
}

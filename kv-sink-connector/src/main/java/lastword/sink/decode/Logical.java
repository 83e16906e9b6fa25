package lastword.sink.decode;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.errors.DataException;
import org.jspecify.annotations.Nullable;

/**
 * Connect's and Debezium's named types: the column that each gets, and its values as Postgres's
 * text.
 */
final class Logical {
  /** {@code text} gets a value that is not null. */
  record Type(String column, BiFunction<Schema, Object, String> text) {
    boolean isNumber() {
      return column.equals("numeric");
    }
  }

  private static final String CONNECT = "org.apache.kafka.connect.data.";
  private static final String TIME = "io.debezium.time.";
  private static final String DATA = "io.debezium.data.";

  /** The driver's marks for infinity, which Debezium passes on in any unit. */
  private static final long INFINITY = 9223372036825200000L;

  private static final long MINUS_INFINITY = -9223372036832400000L;
  private static final long FIRST_DAY = LocalDate.of(-4713, 11, 24).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(5874897, 12, 31).toEpochDay();
  private static final long OVERFLOWED_INFINITY = -2147472692;
  private static final Pattern ISO_YEAR = Pattern.compile("([-+]\\d{4,}|0000)(-\\d\\d-\\d\\d.*)");
  private static final Map<String, Type> TYPES = new HashMap<>();

  static {
    TYPES.put(
        CONNECT + "Decimal", new Type("numeric", (schema, value) -> decimal((BigDecimal) value)));
    TYPES.put(
        DATA + "VariableScaleDecimal",
        new Type("numeric", (schema, value) -> variableScale((Struct) value)));
    for (String prefix : List.of(CONNECT, TIME)) {
      TYPES.put(prefix + "Date", new Type("date", (schema, value) -> date(value)));
      counted(prefix, ChronoUnit.MILLIS);
    }
    counted(TIME + "Micro", ChronoUnit.MICROS);
    counted(TIME + "Nano", ChronoUnit.NANOS);
    Map.of("ZonedTimestamp", "timestamptz", "IsoTimestamp", "timestamp", "IsoDate", "date")
        .forEach(
            (name, column) ->
                TYPES.put(TIME + name, new Type(column, (schema, value) -> iso(value.toString()))));
    Map.of(
            TIME + "ZonedTime",
            "timetz",
            TIME + "IsoTime",
            "time",
            TIME + "Interval",
            "interval",
            DATA + "Json",
            "jsonb",
            DATA + "Uuid",
            "uuid",
            DATA + "Xml",
            "xml")
        .forEach(
            (name, column) ->
                TYPES.put(name, new Type(column, (schema, value) -> value.toString())));
    TYPES.put(DATA + "Bits", new Type("varbit", Logical::bits));
    TYPES.put(
        DATA + "geometry.Point",
        new Type(
            "point",
            (schema, value) ->
                "(" + ((Struct) value).get("x") + "," + ((Struct) value).get("y") + ")"));
    for (String name : List.of("Geometry", "Geography")) {
      TYPES.put(
          DATA + "geometry." + name,
          new Type(name.toLowerCase(Locale.ROOT), (schema, value) -> geometry((Struct) value)));
    }
  }

  private Logical() {}

  static @Nullable Type of(@Nullable Schema schema) {
    return schema == null || schema.name() == null ? null : TYPES.get(schema.name());
  }

  private static void counted(String prefix, ChronoUnit unit) {
    long nanos = unit.getDuration().toNanos();
    TYPES.put(
        prefix + "Time",
        new Type("time", (schema, value) -> Times.time(Math.multiplyExact(count(value), nanos))));
    TYPES.put(
        prefix + "Timestamp",
        new Type("timestamp", (schema, value) -> timestamp(count(value), unit)));
    TYPES.put(
        prefix + "Duration", new Type("interval", (schema, value) -> interval(count(value), unit)));
  }

  @SuppressWarnings("JavaUtilDate")
  private static long count(Object value) {
    return value instanceof java.util.Date date ? date.getTime() : ((Number) value).longValue();
  }

  private static String date(Object value) {
    long day =
        value instanceof Number
            ? count(value)
            : Math.floorDiv(count(value), Duration.ofDays(1).toMillis());
    // Debezium has several marks for infinity, all beyond Postgres's dates. One has overflowed.
    if (day > LAST_DAY || day == OVERFLOWED_INFINITY) {
      return "infinity";
    }
    return day < FIRST_DAY ? "-infinity" : Times.date(day);
  }

  private static String timestamp(long count, ChronoUnit unit) {
    if (count >= INFINITY || count <= MINUS_INFINITY) {
      return count > 0 ? "infinity" : "-infinity";
    }
    return Times.timestamp(Instant.EPOCH.plus(count, unit));
  }

  private static String interval(long count, ChronoUnit unit) {
    // In this form Postgres reads the seconds without going through a float.
    Duration length = Duration.of(count, unit).abs();
    return String.format(
        Locale.ROOT,
        "%s%d:%02d:%02d.%09d",
        count < 0 ? "-" : "",
        length.toHours(),
        length.toMinutesPart(),
        length.toSecondsPart(),
        length.toNanosPart());
  }

  /** ISO 8601 has a year 0 and signs its years; Postgres has BC. */
  private static String iso(String text) {
    if (!text.startsWith("+") && !text.startsWith("-") && !text.startsWith("0000")) {
      return text;
    }
    Matcher year = ISO_YEAR.matcher(text);
    if (!year.matches()) {
      return text;
    }
    long number = Long.parseLong(year.group(1));
    return number > 0
        ? number + year.group(2)
        : String.format(Locale.ROOT, "%04d%s BC", 1 - number, year.group(2));
  }

  static String decimal(BigDecimal number) {
    return Math.abs((long) number.scale()) > 1000 ? number.toString() : number.toPlainString();
  }

  private static String variableScale(Struct number) {
    return decimal(
        new BigDecimal(
            new BigInteger(ConnectJson.bytes(required(number, "value"))),
            (Integer) required(number, "scale")));
  }

  /** Debezium sends the bits as a little-endian number, and their count only if it is fixed. */
  private static String bits(Schema schema, Object value) {
    BitSet bits = BitSet.valueOf(ConnectJson.bytes(value));
    String declared = schema.parameters() == null ? null : schema.parameters().get("length");
    long length = declared == null ? Long.MAX_VALUE : Long.parseLong(declared);
    StringBuilder text = new StringBuilder();
    for (int i = (length > 1 << 20 ? bits.length() : (int) Math.max(length, bits.length())) - 1;
        i >= 0;
        i--) {
      text.append(bits.get(i) ? '1' : '0');
    }
    return text.toString();
  }

  private static String geometry(Struct shape) {
    Object system = shape.get("srid");
    return (system == null ? "" : "SRID=" + system + ";")
        + HexFormat.of().formatHex(ConnectJson.bytes(required(shape, "wkb")));
  }

  private static Object required(Struct struct, String field) {
    Object value = struct.get(field);
    if (value == null) {
      throw new DataException(field + " is null");
    }
    return value;
  }
}

package lastword.sink.shape;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lastword.postgres.Sql;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.PgType;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.Oid;

/**
 * A column of a target table.
 *
 * @param declared its type with any length or precision
 * @param base the type under any domain, with no length: a cast to it never cuts a value short
 * @param scale how many decimal places it keeps, or null if it rounds to none that it declares
 */
public record Slot(
    int index,
    String name,
    PgType type,
    String declared,
    String base,
    Kind kind,
    @Nullable Integer scale,
    boolean hasDefault,
    boolean notNull,
    boolean generated,
    boolean alwaysIdentity) {

  /**
   * The groups of types whose values need more than their JSON form says. For an array, its
   * element's.
   */
  public enum Kind {
    INTEGER,
    DECIMAL,
    TEXT,
    UUID,
    BYTES,
    TIMESTAMP,
    TEMPORAL,
    OTHER
  }

  private static final Pattern MODIFIERS = Pattern.compile("\\((\\d+)(?:,(-?\\d+))?\\)");

  public String sql() {
    return Sql.identifier(name);
  }

  public boolean isTemporal() {
    return kind == Kind.TIMESTAMP || kind == Kind.TEMPORAL;
  }

  public boolean isArray() {
    return type.form() instanceof Form.ArrayOf;
  }

  static Kind kindOf(PgType type) {
    if (type.form() instanceof Form.ArrayOf array) {
      return kindOf(array.element());
    }
    return switch ((int) type.baseOid()) {
      case Oid.INT2, Oid.INT4, Oid.INT8 -> Kind.INTEGER;
      case Oid.NUMERIC, Oid.MONEY -> Kind.DECIMAL;
      case Oid.TEXT, Oid.VARCHAR -> Kind.TEXT;
      case Oid.UUID -> Kind.UUID;
      case Oid.BYTEA -> Kind.BYTES;
      case Oid.TIMESTAMP -> Kind.TIMESTAMP;
      case Oid.TIMESTAMPTZ, Oid.DATE, Oid.TIME, Oid.TIMETZ, Oid.INTERVAL -> Kind.TEMPORAL;
      default -> Kind.OTHER;
    };
  }

  static @Nullable Integer scaleOf(Column column) {
    if (column.type().form() instanceof Form.Money money) {
      return money.scale();
    }
    Matcher modifiers = MODIFIERS.matcher(column.fallback());
    if (!modifiers.find()) {
      return null;
    }
    return switch (kindOf(column.type())) {
      case DECIMAL -> Integer.valueOf(requireNonNullElse(modifiers.group(2), "0"));
      case TIMESTAMP, TEMPORAL ->
          modifiers.group(1).equals("6") ? null : Integer.valueOf(modifiers.group(1));
      default -> null;
    };
  }
}

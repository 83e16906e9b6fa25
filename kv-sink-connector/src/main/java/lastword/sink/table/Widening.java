package lastword.sink.table;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which type holds the values of two others. */
final class Widening {
  /** The decimal digits that each needs, and the digits that each can hold of a whole number. */
  private static final Map<String, Integer> NEEDS = Map.of("int2", 5, "int4", 10, "int8", 19);

  private static final Map<String, Integer> HOLDS =
      Map.of("int2", 5, "int4", 10, "int8", 19, "float4", 6, "float8", 15);
  private static final Set<String> NUMBERS =
      Set.of("int2", "int4", "int8", "float4", "float8", "numeric");
  private static final Set<String> JSON = Set.of("json", "jsonb");
  private static final List<List<String>> LADDERS =
      List.of(
          List.of("bpchar", "varchar", "text"),
          List.of("date", "timestamp", "timestamptz"),
          List.of("time", "timetz"),
          List.of("bit", "varbit"));

  private Widening() {}

  /** {@code have} itself where that will do; null if the two are of different families. */
  static @Nullable TypeName join(TypeName have, TypeName want) {
    if (have.equals(want) || have.equals(TypeName.TEXT)) {
      return have;
    }
    if (have.array() != want.array() || !have.schema().equals(want.schema())) {
      return null;
    }
    if (!have.isBuiltIn()) {
      return have.name().equals(want.name()) ? have.unbounded(have.name()) : null;
    }
    if (NUMBERS.contains(have.name()) && NUMBERS.contains(want.name())) {
      return holds(have, want) ? have : holds(want, have) ? want : have.unbounded("numeric");
    }
    if (JSON.contains(have.name()) && JSON.contains(want.name())) {
      return have;
    }
    if (have.name().equals(want.name())) {
      return have.name().equals("bit")
          ? have.unbounded("varbit")
          : size(have) >= size(want) ? have : want;
    }
    for (List<String> ladder : LADDERS) {
      if (ladder.contains(have.name()) && ladder.contains(want.name())) {
        return have.unbounded(
            ladder.get(Math.max(ladder.indexOf(have.name()), ladder.indexOf(want.name()))));
      }
    }
    return null;
  }

  private static int size(TypeName type) {
    return type.modifiers().isEmpty() ? Integer.MAX_VALUE : type.modifiers().get(0);
  }

  private static boolean holds(TypeName wide, TypeName narrow) {
    boolean decimal = wide.name().equals("numeric");
    if (decimal && wide.modifiers().isEmpty()) {
      return true;
    }
    Integer digits = NEEDS.get(narrow.name());
    if (digits != null) {
      return decimal
          ? scale(wide) >= 0 && size(wide) - scale(wide) >= digits
          : HOLDS.getOrDefault(wide.name(), 0) >= digits;
    }
    if (decimal && narrow.name().equals("numeric") && !narrow.modifiers().isEmpty()) {
      return scale(wide) >= scale(narrow)
          && size(wide) - scale(wide) >= size(narrow) - scale(narrow);
    }
    return wide.name().equals("float8") && narrow.name().equals("float4");
  }

  private static int scale(TypeName numeric) {
    return numeric.modifiers().size() > 1 ? numeric.modifiers().get(1) : 0;
  }
}

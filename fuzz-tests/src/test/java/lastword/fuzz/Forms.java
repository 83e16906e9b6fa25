package lastword.fuzz;

import java.util.TreeMap;
import java.util.stream.IntStream;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.PgType;

/** Types that need no database. */
final class Forms {
  private Forms() {}

  static PgType type(long oid, Form form) {
    return new PgType(oid, oid, "", "", form, "", new TreeMap<>());
  }

  static Form array(Form element) {
    return new Form.ArrayOf(type(0, element), ',');
  }

  /** Its fields are named a, b, c and so on. */
  static Form composite(Form... fields) {
    return new Form.Composite(
        IntStream.range(0, fields.length)
            .mapToObj(i -> new Form.Field(Character.toString('a' + i), type(0, fields[i])))
            .toList());
  }
}

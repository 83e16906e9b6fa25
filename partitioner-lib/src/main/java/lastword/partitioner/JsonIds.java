package lastword.partitioner;

import static lastword.partitioner.Text.at;

import org.jspecify.annotations.Nullable;

/** Finds the id in a {@link Text} that is a bare integer or JSON. */
final class JsonIds {
  private static final int ABSENT = -1;
  private static final int SEVERAL = -2;

  private JsonIds() {}

  static int find(Object text, @Nullable String field, int partitions) {
    int length = Text.length(text);
    int partition =
        at(text, 0) == '{'
            ? compact(text, length, field, partitions)
            : Ids.decimal(text, 0, length, partitions);
    return partition >= 0 ? partition : search(text, length, field, partitions);
  }

  /** Reads the usual object, such as {@code {"id":42}}, in one pass. Returns -1 for any other. */
  private static int compact(Object text, int length, @Nullable String field, int partitions) {
    if (at(text, 1) != '"' || at(text, length - 1) != '}') {
      return -1;
    }
    int colon = Json.endOfString(text, 1);
    return at(text, colon) == ':' && (field == null || Text.spells(text, 1, field))
        ? Ids.decimal(text, colon + 1, length - 1, partitions)
        : -1;
  }

  private static int search(Object text, int length, @Nullable String field, int partitions) {
    int start = Json.skipSpace(text, 0);
    if (at(text, start) != '{' && at(text, start) != '"') {
      throw new IllegalArgumentException("The key is neither a decimal integer nor a JSON object.");
    }
    if (Json.skipSpace(text, Json.end(text, start)) != length) {
      throw Json.broken();
    }
    if (at(text, start) == '{') {
      start = payload(text, start);
    }
    if (at(text, start) == '{') {
      start = onlyValue(text, start, field);
    }
    int quotes = at(text, start) == '"' ? 1 : 0;
    int partition = Ids.decimal(text, start + quotes, Json.end(text, start) - quotes, partitions);
    if (partition < 0) {
      throw new IllegalArgumentException("The id in the key's JSON is not a decimal integer.");
    }
    return partition;
  }

  /** The payload, if the object is what JsonConverter writes with schemas; else the object. */
  private static int payload(Object text, int object) {
    int schema = ABSENT;
    int payload = ABSENT;
    for (int name = Json.firstName(text, object); name >= 0; name = Json.nextName(text, name)) {
      if (schema == ABSENT && Text.spells(text, name, "schema")) {
        schema = Json.value(text, name);
      } else if (payload == ABSENT && Text.spells(text, name, "payload")) {
        payload = Json.value(text, name);
      } else {
        return object;
      }
    }
    boolean isSchema = at(text, schema) == '{' || at(text, schema) == 'n';
    return isSchema && payload != ABSENT ? payload : object;
  }

  private static int onlyValue(Object text, int object, @Nullable String field) {
    int value = ABSENT;
    for (int name = Json.firstName(text, object); name >= 0; name = Json.nextName(text, name)) {
      if (field == null || Text.spells(text, name, field)) {
        value = value == ABSENT ? Json.value(text, name) : SEVERAL;
      }
    }
    if (value < 0) {
      throw new IllegalArgumentException(
          "The key is a JSON object with "
              + (value == ABSENT ? "no field" : "several fields")
              + (field == null ? ", where one integer is needed." : " named " + field + "."));
    }
    return value;
  }
}

package lastword.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import lastword.cli.database.Session;
import lastword.compaction.Key;
import lastword.postgres.Failures;
import lastword.postgres.Sql;
import lastword.postgres.json.Bytes;
import lastword.postgres.json.Tuple;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.TableShape;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** The rows of a table or of its copy, under the keys that the source would give them. */
final class Rows {
  private static final int KEYS_PER_QUERY = 200;

  private final Session session;
  private final Subject subject;
  private final String select;
  private final String keyNames;
  private final List<Column> wanted;
  private final List<Column> held;
  private final int[] keyPositions;
  private final Bytes scratch = new Bytes();

  /** {@code columns} gives this table's column for each mirrored one that it has. */
  Rows(
      Session session,
      Subject subject,
      TableShape table,
      Map<Column, Column> columns,
      @Nullable String filter) {
    this.session = session;
    this.subject = subject;
    wanted = List.copyOf(columns.keySet());
    held = List.copyOf(columns.values());
    keyPositions = subject.key().stream().mapToInt(wanted::indexOf).toArray();
    keyNames = Column.sqlList(Arrays.stream(keyPositions).mapToObj(held::get).toList());
    select =
        "select %s from %s where (%s)"
            .formatted(Column.sqlList(held), table.from(), requireNonNullElse(filter, "true"));
  }

  void scan(BiConsumer<Key, Row> each) {
    session.call(handle -> copy(handle, select, each));
  }

  /** Hands over those of these rows that exist. */
  void find(Collection<Key> keys, BiConsumer<Key, Row> each) {
    List<String> tuples =
        keys.stream()
            .flatMap(key -> subject.codec().read(key.bytes()).stream())
            .filter(texts -> texts.stream().noneMatch(text -> text.contains("\0")))
            .map(texts -> texts.stream().map(Sql::literal).collect(joining(",", "(", ")")))
            .toList();
    for (int from = 0; from < tuples.size(); from += KEYS_PER_QUERY) {
      List<String> some = tuples.subList(from, Math.min(tuples.size(), from + KEYS_PER_QUERY));
      session.call(handle -> find(handle, some, each));
    }
  }

  private long find(Handle handle, List<String> tuples, BiConsumer<Key, Row> each)
      throws SQLException {
    try {
      return copy(
          handle, select + " and (" + keyNames + ") in (" + String.join(",", tuples) + ")", each);
    } catch (SQLException e) {
      if (!Failures.state(e).matches("2[23].*")) {
        throw e;
      }
      // A key that its column's type refuses has no row, and must not hide the others.
      int half = tuples.size() / 2;
      return half == 0
          ? 0
          : find(handle, tuples.subList(0, half), each)
              + find(handle, tuples.subList(half, tuples.size()), each);
    }
  }

  private long copy(Handle handle, String query, BiConsumer<Key, Row> each) throws SQLException {
    CopyOut lines =
        handle
            .getConnection()
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut("copy (" + query + ") to stdout");
    for (byte[] line = lines.readFromCopy(); line != null; line = lines.readFromCopy()) {
      Tuple tuple = Tuple.ofCopyLine(line, held.size());
      each.accept(key(tuple.project(keyPositions)), row(tuple));
    }
    return lines.getHandledRowCount();
  }

  private Key key(Tuple key) {
    for (int i = 0; i < key.width(); i++) {
      if (!key.has(i)) {
        return new Key("(a row with NULL in its key)".getBytes(UTF_8));
      }
    }
    subject.codec().write(key, scratch);
    return new Key(scratch.take());
  }

  private Row row(Tuple tuple) {
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < held.size(); i++) {
      if (tuple.has(i)) {
        values.put(
            wanted.get(i).name(),
            Values.of(
                tuple.data(),
                tuple.start(i),
                tuple.end(i),
                held.get(i).type().form(),
                wanted.get(i).type().form(),
                scratch));
      }
    }
    return new Row(values);
  }
}

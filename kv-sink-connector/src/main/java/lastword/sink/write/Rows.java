package lastword.sink.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import lastword.postgres.TableName;
import lastword.postgres.json.Bytes;
import lastword.sink.decode.Change;
import lastword.sink.decode.RowKey;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Slot;
import lastword.sink.state.Plans;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/** Rows on their way into one statement: as an array for each column, or as COPY text. */
public final class Rows {
  private static final int COPY_CHUNK = 1 << 16;

  private final List<Slot> slots;
  private final int count;
  private final Cells cells;

  private interface Cells {
    byte @Nullable [] get(int row, int column);
  }

  private Rows(List<Slot> slots, int count, Cells cells) {
    this.slots = slots;
    this.count = count;
    this.cells = cells;
  }

  public static Rows ofKeys(Layout layout, List<RowKey> keys) {
    return new Rows(layout.keySlots, keys.size(), (row, column) -> keys.get(row).cell(column));
  }

  static Rows of(List<Slot> slots, List<Change.Put> puts) {
    int[] indexes = slots.stream().mapToInt(Slot::index).toArray();
    return new Rows(slots, puts.size(), (row, column) -> puts.get(row).cells()[indexes[column]]);
  }

  /**
   * A query of these rows. The casts have no length, so the column's own check sees each whole
   * value.
   */
  public String select() {
    return slots.stream()
        .map(slot -> "unnest(?)::" + slot.base() + " as " + slot.sql())
        .collect(joining(", ", "select ", ""));
  }

  String names() {
    return slots.stream().map(Slot::sql).collect(joining(", "));
  }

  /**
   * Runs a statement that has {@link #select} in it once. Returns its row count, or its one number.
   */
  public long execute(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      return bound(statement).execute()
          ? Long.parseLong(requireNonNull(firstRow(statement).get(0)))
          : statement.getLargeUpdateCount();
    }
  }

  /** The same for an insert that reads no table, and so has one plan for any rows. */
  void insert(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = Plans.prepare(connection, sql)) {
      bound(statement).execute();
    }
  }

  /** The same for a query. Returns its first row, or nothing. */
  List<@Nullable String> query(Connection connection, String sql) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bound(statement).execute();
      return firstRow(statement);
    }
  }

  private PreparedStatement bound(PreparedStatement statement) throws SQLException {
    BaseConnection connection = statement.getConnection().unwrap(BaseConnection.class);
    for (int column = 0; column < slots.size(); column++) {
      statement.setArray(column + 1, new PgArray(connection, Oid.TEXT_ARRAY, array(column)));
    }
    return statement;
  }

  private static List<@Nullable String> firstRow(Statement statement) throws SQLException {
    List<@Nullable String> row = new ArrayList<>();
    try (ResultSet result = statement.getResultSet()) {
      int columns = result.next() ? result.getMetaData().getColumnCount() : 0;
      while (row.size() < columns) {
        row.add(result.getString(row.size() + 1));
      }
    }
    return row;
  }

  /** A text[] in Postgres's binary form, which needs no escaping. */
  private byte[] array(int column) {
    int size = 5 * Integer.BYTES;
    for (int row = 0; row < count; row++) {
      byte[] cell = cells.get(row, column);
      size += Integer.BYTES + (cell == null ? 0 : cell.length);
    }
    // One dimension, nulls allowed, the element type, the length, the lower bound.
    ByteBuffer array =
        ByteBuffer.allocate(size).putInt(1).putInt(1).putInt(Oid.TEXT).putInt(count).putInt(1);
    for (int row = 0; row < count; row++) {
      byte[] cell = cells.get(row, column);
      if (cell == null) {
        array.putInt(-1);
      } else {
        array.putInt(cell.length).put(cell);
      }
    }
    return array.array();
  }

  void copyInto(Connection connection, TableName table) throws SQLException {
    CopyIn copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("copy %s (%s) from stdin".formatted(table.sql(), names()));
    Bytes text = new Bytes();
    for (int row = 0; row < count; row++) {
      for (int column = 0; column < slots.size(); column++) {
        escape(cells.get(row, column), text);
        text.add(column == slots.size() - 1 ? '\n' : '\t');
      }
      if (text.size() >= COPY_CHUNK || row == count - 1) {
        byte[] chunk = text.take();
        copy.writeToCopy(chunk, 0, chunk.length);
      }
    }
    copy.endCopy();
  }

  private static void escape(byte @Nullable [] cell, Bytes out) {
    if (cell == null) {
      out.add('\\');
      out.add('N');
      return;
    }
    int plain = 0;
    for (int i = 0; i < cell.length; i++) {
      byte b = cell[i];
      if (b == '\\' || b == '\n' || b == '\r' || b == '\t') {
        out.add(cell, plain, i);
        out.add('\\');
        out.add(b == '\n' ? 'n' : b == '\r' ? 'r' : b == '\t' ? 't' : b);
        plain = i + 1;
      }
    }
    out.add(cell, plain, cell.length);
  }
}

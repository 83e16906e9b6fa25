package lastword.sink.gap;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import lastword.compaction.topic.LiveKeys;
import lastword.postgres.Failures;
import lastword.postgres.Sql;
import lastword.sink.config.ConnectSettings;
import lastword.sink.config.SinkConfig;
import lastword.sink.decode.BadRecord;
import lastword.sink.decode.Keys;
import lastword.sink.decode.RowKey;
import lastword.sink.shape.Layout;
import lastword.sink.state.Link;
import lastword.sink.write.Cascades;
import lastword.sink.write.Rows;
import lastword.sink.write.Statements;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.storage.Converter;
import org.jdbi.v3.core.Handle;

/**
 * A topic's live keys as the table's key columns, in a temporary table that ends with the
 * transaction.
 */
final class KeptKeys {
  private static final String TABLE = "pg_temp.lastword_live";

  private final Handle tx;
  private final Layout layout;
  private final SinkConfig config;
  private final String topic;
  private final Converter converter;
  private long kept;
  private long unreadable;

  KeptKeys(Handle tx, Layout layout, SinkConfig config, String topic) throws SQLException {
    this.tx = tx;
    this.layout = layout;
    this.config = config;
    this.topic = topic;
    this.converter = converter(config.connect);
    String columns =
        layout.keySlots.stream().map(slot -> slot.sql() + " " + slot.base()).collect(joining(", "));
    Sql.execute(
        tx.getConnection(),
        "create temporary table %s (%s) on commit drop".formatted(TABLE, columns));
  }

  /** The worker's own class, so that keys come out just as they did for the rows. */
  private static Converter converter(ConnectSettings connect) {
    String name = connect.reproducibleKeyConverter().orElseThrow();
    try {
      Converter converter =
          Class.forName(name).asSubclass(Converter.class).getConstructor().newInstance();
      converter.configure(connect.keyConverterSettings(), true);
      return converter;
    } catch (ReflectiveOperationException e) {
      throw new Sweep.Unsafe("it cannot load " + name);
    }
  }

  void addAll(LiveKeys live) throws SQLException {
    for (List<LiveKeys.LiveKey> some = live.next(); !some.isEmpty(); some = live.next()) {
      List<RowKey> keys = new ArrayList<>(some.size());
      for (LiveKeys.LiveKey key : some) {
        try {
          SchemaAndValue converted = converter.toConnectData(topic, key.key().bytes());
          keys.add(Keys.read(converted.schema(), converted.value(), layout, config));
        } catch (BadRecord | DataException e) {
          unreadable++;
        }
      }
      insert(keys);
    }
  }

  private void insert(List<RowKey> keys) throws SQLException {
    if (keys.isEmpty()) {
      return;
    }
    Rows rows = Rows.ofKeys(layout, keys);
    SQLException failure =
        Link.attempt(
            tx,
            attempt ->
                rows.execute(
                    attempt.getConnection(), "insert into " + TABLE + " " + rows.select()));
    if (failure == null) {
      kept += keys.size();
    } else if (!Failures.state(failure).startsWith("22")) {
      throw failure;
    } else if (keys.size() == 1) {
      unreadable++;
    } else {
      insert(keys.subList(0, keys.size() / 2));
      insert(keys.subList(keys.size() / 2, keys.size()));
    }
  }

  long deleteOthers() throws SQLException {
    // A key that makes no row is a dead letter. Anything else means that keys were once
    // read in another way.
    if (unreadable > 0 && (kept == 0 || !config.connect.hasDeadLetterQueue())) {
      throw new Sweep.Unsafe(unreadable + " of the topic's keys do not fit the table's key");
    }
    try (Statement statement = tx.getConnection().createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute("analyze " + TABLE + "; set local work_mem = '64MB'");
      return Cascades.guard(
          tx,
          layout.table,
          guarded ->
              statement.executeLargeUpdate(
                  "delete from %s t where not exists (select from %s i where %s)"
                      .formatted(layout.table.from(), TABLE, new Statements(layout).sameKey())));
    }
  }
}

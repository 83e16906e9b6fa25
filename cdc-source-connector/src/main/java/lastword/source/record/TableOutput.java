package lastword.source.record;

import static java.util.Objects.requireNonNull;

import java.util.function.BooleanSupplier;
import lastword.compaction.Key;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.postgres.json.Tuple;
import lastword.source.config.ConnectSettings;
import lastword.source.config.SourceConfig;
import lastword.source.metrics.TableMetrics;
import lastword.source.reconcile.Output;
import lastword.source.table.Keys;
import lastword.source.table.Layout;
import org.jspecify.annotations.Nullable;

/** Makes one table's records. */
public final class TableOutput implements Output {
  /** What the producer counts for a record beside its key and value. */
  private static final int FRAMING = 90;

  private static final int DEFAULT_MAX_REQUEST = 1 << 20;

  private record Target(Layout layout, Keys keys, Values values, int topicLimit) {}

  private final Outbox outbox;
  private final SourceConfig config;
  private final TableMetrics metrics;
  private final int producerLimit;

  private @Nullable Target target;

  public TableOutput(Outbox outbox, SourceConfig config, TableMetrics metrics) {
    this.outbox = outbox;
    this.config = config;
    this.metrics = metrics;
    this.producerLimit = config.connect.maxRequestBytes().orElse(DEFAULT_MAX_REQUEST);
  }

  /** Rows have this layout from now on. {@code topicLimit} is the topic's max.message.bytes. */
  public void aim(Layout layout, Keys keys, int topicLimit) {
    Values values =
        config.values.json()
            ? new JsonValues(layout, outbox.scratch)
            : new StructValues(layout, config.values.logicalTypes());
    // The broker measures a record once it is compressed.
    target =
        new Target(
            layout, keys, values, config.connect.compresses() ? Integer.MAX_VALUE : topicLimit);
  }

  @Override
  public void put(Key key, Tuple row) {
    Target to = requireNonNull(target);
    Object value = to.values().value(row);
    int size = key.bytes().length + to.values().size(value) + FRAMING;
    if (size > Math.min(producerLimit, to.topicLimit())) {
      String limit =
          size > producerLimit
              ? ConnectSettings.MAX_REQUEST + " (" + producerLimit + ")"
              : "max.message.bytes (" + to.topicLimit() + ") of topic " + to.layout().topic();
      throw new Refusal(
          "A row of %s makes a record of %d bytes, with %s. Raise %s and restart the task, or list that column in columns.exclude."
              .formatted(to.layout().table().name(), size, largest(to.layout(), row), limit));
    }
    Outgoing record =
        outbox.add(
            to.layout().topic(),
            to.keys().partition(key),
            key.bytes(),
            to.values().schema(),
            value,
            config.values.json() ? size : 2 * row.weight());
    for (String header : to.values().headers(row)) {
      record.headers().addString(header, "");
    }
    metrics.countRecord(false);
  }

  @Override
  public void delete(Key key) {
    Target to = requireNonNull(target);
    // JsonConverter writes a tombstone only if the schema is null too.
    outbox.add(
        to.layout().topic(), to.keys().partition(key), key.bytes(), null, null, key.bytes().length);
    metrics.countRecord(true);
  }

  @Override
  public BooleanSupplier acknowledged() {
    return outbox.acknowledged();
  }

  @Override
  public Runnable hold() {
    return outbox.hold();
  }

  /** Enough to find the row by. Its key may be personal data, and stays out of logs. */
  private static String largest(Layout layout, Tuple row) {
    int column = 0;
    int most = 0;
    for (int i = 0; i < row.width(); i++) {
      if (row.has(i) && row.end(i) - row.start(i) > most) {
        column = i;
        most = row.end(i) - row.start(i);
      }
    }
    return "octet_length(%s::text) = %d"
        .formatted(Sql.display(layout.columns().get(column).name()), most);
  }
}

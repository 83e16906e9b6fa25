package lastword.sink.engine;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lastword.postgres.Refusal;
import lastword.sink.config.SinkConfig;
import lastword.sink.decode.BadRecord;
import lastword.sink.decode.Change;
import lastword.sink.decode.Decoder;
import lastword.sink.decode.Needs;
import lastword.sink.decode.Unfitted;
import lastword.sink.decode.Wanted;
import lastword.sink.lane.Item;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Route;
import lastword.sink.table.Tables;
import lastword.sink.write.Batch;
import lastword.sink.write.Writer;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * Decodes items under their tables' present layouts, and has tables changed where a record needs
 * it.
 */
final class Preparer {
  private final SinkConfig config;
  private final Tables tables;
  private final Decoder decoder;

  /** The task thread's last topic and its route. */
  private String aheadTopic = "";

  private @Nullable Route aheadRoute;

  Preparer(SinkConfig config, Tables tables) {
    this.config = config;
    this.tables = tables;
    this.decoder = new Decoder(config);
  }

  /**
   * On the task thread, while Postgres applies the batch before. What fails is left to the writer.
   */
  void ahead(Item item) {
    SinkRecord record = requireNonNull(item.record);
    if (aheadRoute == null
        || !record.topic().equals(aheadTopic)
        || !record.originalTopic().equals(aheadRoute.origin())) {
      aheadRoute = Route.of(record, config);
      aheadTopic = record.topic();
    }
    Layout layout = tables.known(aheadRoute);
    if (layout != null) {
      decoded(item, layout);
    }
  }

  /** Whether each slice begins with an item that is ready to be written. */
  boolean areDecoded(List<Slice> slices) {
    return slices.stream()
        .map(slice -> slice.items().get(0))
        .allMatch(
            item ->
                item.record == null
                    || (item.layout != null
                        && item.layout.equals(tables.known(Route.of(item.record, config)))));
  }

  Set<Route> routes(List<Slice> slices) {
    Set<Route> routes = new HashSet<>();
    for (Slice slice : slices) {
      String topic = null;
      for (Item item : slice.items()) {
        if (item.record != null && !item.record.topic().equals(topic)) {
          topic = item.record.topic();
          routes.add(Route.of(item.record, config));
        }
      }
    }
    return routes;
  }

  /**
   * Makes the table fit an item. Where that is the first of its lane, the outcome does not depend
   * on how records fall into batches. Throws {@link BadRecord}.
   */
  void fit(Item item) throws SQLException {
    SinkRecord record = item.record;
    if (record == null || item.dropped) {
      return;
    }
    Route route = Route.of(record, config);
    Layout layout = tables.current(route);
    if (layout == null ? Needs.of(record, config) == null : decoded(item, layout)) {
      return;
    }
    boolean bound = false;
    // Each round binds once, or widens one more column.
    while (true) {
      try {
        if (layout != null) {
          decoder.decode(record, layout);
          return;
        }
      } catch (BadRecord e) {
        layout = tables.bind(route, null, cure(e, requireNonNull(layout)), trial(record));
        continue;
      } catch (Unfitted e) {
        if (bound) {
          throw new BadRecord(
              "its fields cannot be matched with the table's columns, as when two differ only in"
                  + " case");
        }
      }
      layout = requireNonNull(tables.bind(route, record, null, trial(record)));
      bound = true;
      noteSchema(record, layout);
    }
  }

  private void noteSchema(SinkRecord record, Layout layout) {
    Optional.ofNullable(requireNonNull(Needs.of(record, config)).schema())
        .ifPresent(layout::fitted);
  }

  /** Throws the fault if no wider column would cure it. */
  private static Wanted cure(BadRecord fault, Layout layout) {
    if (fault.isOfKeyColumns() && layout.untried) {
      throw new Refusal(
          "Table %s has no unique index on the key of topic %s: %s."
              .formatted(layout.table.name(), layout.route.origin(), fault.getMessage()));
    }
    return fault
        .cure()
        .filter(cure -> layout.evolves && layout.entry == null)
        .orElseThrow(() -> fault);
  }

  /** A bad record must not add a column, nor make one of the user's the topic's. */
  private Tables.Trial trial(SinkRecord record) {
    return (tx, layout) -> {
      noteSchema(record, layout);
      Change change;
      try {
        change = decoder.decode(record, layout);
      } catch (BadRecord e) {
        cure(e, layout);
        return;
      } catch (Unfitted e) {
        return;
      }
      Writer.rehearse(tx, new Batch.Step(layout, change));
    };
  }

  /** The items that no change to their table could save, up to the first for which that is open. */
  Map<Item, BadRecord> plainlyBad(Slice slice) {
    Map<Item, BadRecord> bad = new LinkedHashMap<>();
    for (Item item : slice.items()) {
      SinkRecord record = item.record;
      Layout layout = record == null ? null : tables.known(Route.of(record, config));
      if (record == null || item.dropped || (layout != null && decoded(item, layout))) {
        continue;
      }
      try {
        if (layout != null) {
          decoder.decode(record, layout);
        }
      } catch (BadRecord e) {
        if (!layout.untried && (e.cure().isEmpty() || !layout.evolves)) {
          bad.put(item, e);
          continue;
        }
      } catch (Unfitted e) {
        // It needs the table looked at, in its turn.
      }
      break;
    }
    return bad;
  }

  /** The slice up to its first item that is bad or needs a change to its table. */
  Slice ready(Slice slice) {
    int count = 0;
    String topic = null;
    Layout layout = null;
    for (Item item : slice.items()) {
      SinkRecord record = item.record;
      if (record == null || item.dropped) {
        item.change = null;
      } else {
        if (!record.topic().equals(topic)) {
          topic = record.topic();
          layout = tables.known(Route.of(record, config));
        }
        if (!(layout == null ? needsNoTable(item, record) : decoded(item, layout))) {
          break;
        }
      }
      count++;
    }
    return slice.part(0, count);
  }

  private boolean needsNoTable(Item item, SinkRecord record) {
    item.layout = null;
    item.change = null;
    try {
      return Needs.of(record, config) == null;
    } catch (BadRecord e) {
      return false;
    }
  }

  private boolean decoded(Item item, Layout layout) {
    if (!layout.equals(item.layout)) {
      try {
        item.change = decoder.decode(requireNonNull(item.record), layout);
        item.layout = layout;
      } catch (BadRecord | Unfitted e) {
        return false;
      }
    }
    return true;
  }
}

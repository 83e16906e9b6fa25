package lastword.sink.table;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import lastword.compaction.catalog.CatalogEntry;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.sink.config.SinkConfig;
import lastword.sink.decode.Needs;
import lastword.sink.decode.Wanted;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Route;
import lastword.sink.shape.Targets;
import lastword.sink.state.Binding;
import lastword.sink.state.Offsets;
import lastword.sink.state.Outdated;
import lastword.sink.state.StateTable;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Brings one route, its table and their stored binding into line, in one transaction. */
final class Binder {
  /**
   * The outcome.
   *
   * @param layout null while there is no table, and nothing to make one from
   */
  record Bound(
      Place place, Place.Sight sight, @Nullable CatalogEntry entry, @Nullable Layout layout) {}

  private static final String UNLOGGED =
"""
select oid::regclass::text from pg_class where relpersistence = 'u' and relkind = 'r'
  and oid in (select cast(? as oid) union select relid from pg_partition_tree(cast(? as oid)))
""";

  private final SinkConfig config;
  private final Ties ties;
  private final Ddl ddl = new Ddl();

  Binder(SinkConfig config) {
    this.config = config;
    this.ties = new Ties(config);
  }

  /**
   * Throws {@link BadRecord} if the record is at fault.
   *
   * @param record one that needs a table or columns, if there is one
   * @param cure a wider type for one of its values, if it needs one
   */
  Bound bind(
      Handle tx,
      Route route,
      @Nullable CatalogEntry entry,
      @Nullable SinkRecord record,
      @Nullable Wanted cure)
      throws SQLException {
    StateTable.lock(tx, config.connector);
    Place place = Place.of(route, config, entry);
    Place.Sight sight = locked(tx, place);
    Ties.Tie old = ties.existing(tx, place, sight);
    Binding stored = old.binding();
    Needs ofEntry = entry == null ? null : Needs.of(entry, config);
    Needs ofRecord = record == null ? null : Needs.of(record, config);
    boolean absent = sight.oid() == 0;
    if (absent) {
      // Only a record shows that the transforms still lead here.
      if (ofRecord == null
          && (ofEntry == null || !config.autoCreate || config.connect.hasTransforms())) {
        Place.Sight still = place.look(tx, config.connector);
        if (still.oid() != 0) {
          throw new Outdated();
        }
        return new Bound(place, still, entry, null);
      }
      create(tx, place, requireNonNull(ofEntry == null ? ofRecord : ofEntry), entry != null);
      sight = place.look(tx, config.connector);
    }
    Ties.Tie tie = stored == null ? ties.make(tx, place, sight, absent) : old;
    Binding binding = requireNonNull(tie.binding());
    boolean evolves = config.evolves(binding.created());
    Fitting fitting = new Fitting(tx, ddl, binding, evolves);
    if (ofEntry != null) {
      fitting.toCatalog(ofEntry.columns());
    }
    if (record != null && ofRecord != null) {
      fitting.toRecord(
          ofRecord.ofValue(record, config).columns(), layout(route, fitting, evolves, entry));
    }
    if (cure != null) {
      fitting.cure(cure);
    }
    Binding now =
        binding.with(
            place.look(tx, config.connector).files(), binding.takenOver(), fitting.supplied);
    if (!now.equals(stored)) {
      now.save(tx);
    }
    Offsets offsets = new Offsets(config.connector);
    if (fitting.lostAColumn()) {
      offsets.restart(tx, route.origin(), false);
    }
    if (old.doubtful() || tie.doubtful()) {
      offsets.distrust(tx, route.origin());
    }
    // Seen before the shape is read: a change in between must show as a change.
    Place.Sight seen = place.look(tx, config.connector);
    if (!Targets.read(tx, sight.oid()).equals(fitting.table())) {
      throw new Outdated();
    }
    return new Bound(place, seen, entry, layout(route, fitting, evolves, entry));
  }

  private Place.Sight locked(Handle tx, Place place) throws SQLException {
    Place.Sight first = place.look(tx, config.connector);
    if (first.oid() == 0) {
      return first;
    }
    if (!first.isTable()) {
      throw new Refusal(
          "%s is not a table. Drop it, or change table.name.format.".formatted(place.name()));
    }
    Sql.execute(tx.getConnection(), "lock table " + first.sql() + " in access share mode");
    Place.Sight sight = place.look(tx, config.connector);
    if (sight.oid() != first.oid()) {
      throw new Outdated();
    }
    tx.select(UNLOGGED, sight.oid(), sight.oid())
        .mapTo(String.class)
        .findFirst()
        .ifPresent(
            unlogged -> {
              throw new Refusal(
                  "Table %s is unlogged, so a crash would take its rows and leave the offsets. Run: alter table %<s set logged;"
                      .formatted(unlogged));
            });
    return sight;
  }

  private void create(Handle tx, Place place, Needs needs, boolean fromCatalog)
      throws SQLException {
    if (!config.autoCreate) {
      throw new Refusal(
          "Table %s for topic %s does not exist. Create it, correct table.name.format, or set auto.create=true."
              .formatted(place.name(), place.route().origin()));
    }
    // A null says nothing of its type, so its column waits for a value where it can.
    List<Wanted> columns =
        needs.columns().stream()
            .filter(
                column ->
                    column.type() != null
                        || !config.evolves(true)
                        || needs.key().contains(column.name()))
            .toList();
    if (!fromCatalog) {
      Fitting.requireNoEnvelope(needs.columns());
      Fitting.requireRoom(columns.size());
    }
    ddl.create(tx, place.name(), columns, needs.key());
  }

  private Layout layout(
      Route route, Fitting fitting, boolean evolves, @Nullable CatalogEntry entry) {
    return new Layout(
        route,
        fitting.table(),
        KeyChoice.of(fitting.table(), entry, config),
        fitting.supplied,
        evolves,
        entry);
  }
}

package lastword.sink.engine;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lastword.postgres.CrashPoint;
import lastword.postgres.Failures;
import lastword.sink.decode.BadRecord;
import lastword.sink.lane.DeadLetters;
import lastword.sink.lane.Item;
import lastword.sink.metrics.SinkMetrics;
import lastword.sink.shape.Route;
import lastword.sink.state.Cursor;
import lastword.sink.state.Cursors;
import lastword.sink.state.Link;
import lastword.sink.table.Tables;
import lastword.sink.write.Batch;
import lastword.sink.write.Untangle;
import lastword.sink.write.Writer;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * One transaction for some slices: their offsets, their rows, and the proof that the tables are as
 * assumed.
 */
final class Transactions {
  private interface Strategy {
    Writer.Counts write(Handle tx, List<Batch.Step> steps) throws SQLException;
  }

  private final Cursors cursors;
  private final Tables tables;
  private final DeadLetters deadLetters;
  private final Preparer preparer;
  private final SinkMetrics metrics;
  private final Writer writer = new Writer();

  Transactions(Parts parts, Preparer preparer) {
    this.cursors = parts.cursors();
    this.tables = parts.tables();
    this.metrics = parts.metrics();
    this.deadLetters = parts.deadLetters();
    this.preparer = preparer;
  }

  /** Returns the failure if it may lie in the data, with nothing applied. */
  @Nullable Exception attempt(List<Slice> slices) throws SQLException {
    return attempt(slices, writer::write);
  }

  /** Applies the slices in any order that works. If there is none, applies nothing and says why. */
  @Nullable Knot untangle(List<Slice> slices) throws SQLException {
    try {
      Exception failure =
          attempt(
              slices,
              (tx, steps) -> {
                Untangle untangle = new Untangle(writer, tx);
                List<Batch.Step> left = untangle.apply(steps);
                if (!left.isEmpty()) {
                  throw new Knot(left, untangle.faults());
                }
                return untangle.counts();
              });
      // A deferred constraint does not say which change it minds.
      return failure == null
          ? null
          : new Knot(steps(slices.stream().map(slice -> slice.part(0, 1)).toList()), Map.of());
    } catch (Knot knot) {
      return knot;
    }
  }

  private @Nullable Exception attempt(List<Slice> slices, Strategy strategy) throws SQLException {
    Map<Cursor, Long> positions =
        slices.stream().collect(Collectors.toMap(Slice::cursor, Slice::next));
    Set<Route> routes = preparer.routes(slices);
    deadLetters.confirm();
    try {
      List<Batch.Step> steps = steps(slices);
      long records =
          slices.stream()
              .flatMap(slice -> slice.items().stream())
              .filter(item -> item.record != null && !item.dropped)
              .count();
      long began = System.nanoTime();
      Writer.Counts counts =
          cursors.advance(
              Link.Purpose.WRITE,
              positions,
              tx -> {
                Writer.Counts done = strategy.write(tx, steps);
                tables.requireUnchanged(tx, routes);
                CrashPoint.SINK_BEFORE_COMMIT.pass();
                return done;
              });
      CrashPoint.SINK_AFTER_COMMIT.pass();
      metrics.committed(
          records,
          records - steps.size(),
          counts.written(),
          counts.deleted(),
          System.nanoTime() - began);
      return null;
    } catch (BadRecord e) {
      return e;
    } catch (SQLException e) {
      if (Failures.passes(e)) {
        throw e;
      }
      return e;
    }
  }

  private static List<Batch.Step> steps(List<Slice> slices) {
    Batch batch = new Batch();
    for (Slice slice : slices) {
      for (Item item : slice.items()) {
        if (item.change != null) {
          batch.add(requireNonNull(item.layout), item.change);
        }
      }
    }
    return batch.drain();
  }
}

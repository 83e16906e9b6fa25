package lastword.sink.engine;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import lastword.sink.decode.BadRecord;
import lastword.sink.gap.Gaps;
import lastword.sink.lane.Item;
import lastword.sink.lane.Lane;
import lastword.sink.shape.Route;
import lastword.sink.state.Cursor;
import lastword.sink.write.Blame;
import org.apache.kafka.common.TopicPartition;

/**
 * Applies what the lanes hold: all in one transaction if it can, else lane by lane in offset order.
 */
final class Applier {

  private final Parts parts;
  private final Gaps gaps;
  private final Preparer preparer;
  private final Transactions transactions;
  private final Rejects rejects;
  private final Map<Lane, Pace> paces = new HashMap<>();

  /** Whether Kafka was asked after the items in hand were taken. */
  private boolean looked;

  Applier(Parts parts, Gaps gaps, Preparer preparer, Rejects rejects) {
    this.parts = parts;
    this.gaps = gaps;
    this.preparer = preparer;
    this.rejects = rejects;
    this.transactions = new Transactions(parts, preparer);
  }

  /** Returns whether there was anything to do. */
  boolean step() throws SQLException {
    paces.keySet().removeIf(lane -> !parts.inbox().isAssigned(lane));
    List<Slice> slices = prepare(take(lane -> pace(lane).isDue(lane), Pace::limit));
    List<Slice> flowing =
        slices.stream().filter(slice -> !slice.cursor().lane.isBlocked()).toList();
    boolean applied = !flowing.isEmpty() && transactions.attempt(flowing) == null;
    if (!flowing.isEmpty() && !applied) {
      if (!looked) {
        parts.watch().doubt();
        return true;
      }
      rejects.requireCurrent(preparer.routes(flowing));
    }
    for (Slice slice : slices) {
      boolean blocked = slice.cursor().lane.isBlocked();
      if (blocked || !applied) {
        replay(
            slice,
            blocked
                ? 1
                : flowing.size() > 1 ? slice.items().size() : (slice.items().size() + 1) / 2);
      }
    }
    if (parts.inbox().lanes().stream().anyMatch(lane -> pace(lane).wantsUntangling(lane))) {
      untangle();
    }
    parts.inbox().trimBlocked();
    return !slices.isEmpty();
  }

  /** The items with which some lanes begin, as far as no gap forbids them. */
  private List<Slice> take(Predicate<Lane> wanted, ToIntFunction<Pace> count) throws SQLException {
    List<Slice> taken = new ArrayList<>();
    for (Cursor cursor : parts.cursors().all()) {
      Lane lane = cursor.lane;
      // Half of the room is left for the next batch, to be decoded meanwhile.
      List<Item> items =
          wanted.test(lane)
              ? lane.peek(count.applyAsInt(pace(lane)), parts.inbox().budget() / 2)
              : List.of();
      if (!items.isEmpty()) {
        taken.add(new Slice(cursor, items));
      }
    }
    List<TopicPartition> partitions =
        taken.stream().map(slice -> slice.cursor().partition()).toList();
    // Changing a table or blaming a record always takes a fresh look.
    looked =
        !parts.watch().stillHolds(partitions)
            || !preparer.areDecoded(taken)
            || taken.stream().anyMatch(slice -> slice.cursor().lane.isBlocked());
    if (looked) {
      parts.watch().look(partitions);
    }
    List<Slice> admitted = new ArrayList<>();
    for (Slice slice : taken) {
      if (gaps.admit(slice.cursor(), slice.items())) {
        admitted.add(slice);
      }
    }
    for (Route route : preparer.routes(admitted)) {
      parts.tables().current(route);
    }
    return admitted;
  }

  /**
   * The part of each slice that is ready to be written. A bad item at the very front is dealt with.
   */
  private List<Slice> prepare(List<Slice> admitted) throws SQLException {
    for (Slice slice : admitted) {
      try {
        preparer.fit(slice.items().get(0));
      } catch (BadRecord e) {
        rejects.setAside(slice.cursor(), slice.items().get(0), e);
        // Bad records come in runs, and need not cost a transaction each.
        for (Map.Entry<Item, BadRecord> bad : preparer.plainlyBad(slice).entrySet()) {
          rejects.setAsideToo(slice.cursor(), bad.getKey(), bad.getValue());
        }
      }
    }
    List<Slice> ready = new ArrayList<>();
    for (Slice slice : admitted) {
      Slice part = preparer.ready(slice);
      pace(slice.cursor().lane).used(part.items().size(), slice.items().size());
      if (!part.items().isEmpty()) {
        ready.add(part);
      }
    }
    return ready;
  }

  /** Halves a part that fails until one record is left, and doubles a part that succeeds. */
  private void replay(Slice slice, int firstSize) throws SQLException {
    Lane lane = slice.cursor().lane;
    int size = firstSize;
    for (int at = 0; at < slice.items().size() && parts.inbox().isAssigned(lane); ) {
      Slice part = slice.part(at, Math.min(at + size, slice.items().size()));
      Exception failure = transactions.attempt(List.of(part));
      if (failure != null && part.items().size() > 1) {
        size = part.items().size() / 2;
        continue;
      }
      if (failure != null && Blame.isConflict(failure)) {
        parts.metrics().retries.increment();
        pace(lane).block(lane, part.items().get(0).offset, failure);

        return;
      }
      if (failure != null) {
        // The next attempt moves the offset past it.
        rejects.setAside(slice.cursor(), part.items().get(0), failure);
        size = 2;
        continue;
      }
      lane.setBlocked(false);
      at += part.items().size();
      size = 2 * part.items().size();
    }
  }

  private void untangle() throws SQLException {
    long began = System.nanoTime();
    for (Slice slice :
        new Untangler(preparer, transactions, rejects).apply(take(Lane::isBlocked, Pace::window))) {
      slice.cursor().lane.setBlocked(false);
      pace(slice.cursor().lane).untangled();
    }
    long took = System.nanoTime() - began;
    parts.inbox().lanes().stream()
        .filter(Lane::isBlocked)
        .forEach(lane -> pace(lane).stillTangled(took));
  }

  private Pace pace(Lane lane) {
    return paces.computeIfAbsent(lane, fresh -> new Pace());
  }
}

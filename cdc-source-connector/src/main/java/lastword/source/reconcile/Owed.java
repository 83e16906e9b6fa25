package lastword.source.reconcile;

import java.util.LinkedHashMap;
import java.util.Map;
import lastword.compaction.Key;
import lastword.postgres.CrashPoint;
import org.jspecify.annotations.Nullable;

/**
 * The keys whose row the topic is owed, because the stream did not have all of it. Each holds the
 * stored offset back, so that after a crash the change comes again.
 */
final class Owed {
  private final Map<Key, Runnable> holds = new LinkedHashMap<>();
  private final Debts debts;
  private @Nullable Window window;

  Owed(Debts debts) {
    this.debts = debts;
  }

  void add(Key key, Output output) {
    int before = holds.size();
    holds.computeIfAbsent(key, absent -> output.hold());
    debts.change(before, holds.size());
  }

  /** Call it after the key's record has gone out. */
  void paid(Key key) {
    Runnable release = holds.isEmpty() ? null : holds.remove(key);
    if (release != null) {
      release.run();
      debts.change(holds.size() + 1, holds.size());
    }
  }

  boolean tooMany() {
    return debts.tooMany(holds.size());
  }

  boolean idle() {
    return holds.isEmpty() && window == null;
  }

  /** Call it once a backfill that will cover these keys is part of the table's progress. */
  void forgive() {
    holds.values().forEach(Runnable::run);
    debts.change(holds.size(), 0);
    holds.clear();
  }

  void step(Reads reads, Windows windows, Output output, long streamed) {
    if (window != null) {
      Read read = window.release(streamed);
      if (read != null) {
        CrashPoint.SOURCE_BEFORE_OWED_ROWS.pass();
        read.absent().stream().filter(holds::containsKey).forEach(output::delete);
        read.rows()
            .forEach(
                (key, row) -> {
                  if (holds.containsKey(key)) {
                    output.put(key, row);
                  }
                });
      } else if (!window.isVoid()) {
        return;
      }
      windows.close(window);
      window = null;
    }
    if (!holds.isEmpty()) {
      window = windows.open(reads.rows(holds.keySet(), debts.debtors()));
    }
  }
}

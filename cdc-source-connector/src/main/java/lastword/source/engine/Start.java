package lastword.source.engine;

import java.sql.SQLException;
import lastword.source.config.SourceConfig;
import lastword.source.offset.Checkpoints;
import lastword.source.offset.Origin;
import lastword.source.server.History;
import lastword.source.server.Slot;
import org.jspecify.annotations.Nullable;

/**
 * Where a new connection starts to stream.
 *
 * @param from null if a new slot must be made, and says where
 * @param resumes whether it goes on from the checkpoint
 * @param gap why changes since the checkpoint may be lost, or null
 */
record Start(Origin origin, @Nullable Long from, boolean resumes, @Nullable String gap) {
  /** {@code published} is false if the publication is yet to be made. */
  static Start decide(
      Shared shared, History history, @Nullable Slot slot, Setbacks setbacks, boolean published)
      throws SQLException {
    SourceConfig config = shared.config();
    boolean accepted = Identity.check(shared, history, setbacks.diverged());
    if (slot != null) {
      setbacks.requireFree(config.slot, slot);
    }
    String named = "replication slot " + config.slot;
    String gap;
    if (accepted) {
      gap = "the operator accepted another database";
    } else if (slot == null) {
      gap = named + " is gone";
    } else if (slot.lost()) {
      gap = named + " was invalidated, as by max_slot_wal_keep_size";
    } else if (!published || setbacks.undecodable()) {
      gap = "publication " + config.publication + " was missing";
    } else {
      return in(slot, shared, history, setbacks);
    }
    return new Start(history.origin(0, config.publication), null, false, gap);
  }

  private static Start in(Slot slot, Shared shared, History history, Setbacks setbacks) {
    SourceConfig config = shared.config();
    Checkpoints checkpoints = shared.checkpoints();
    Origin known = checkpoints.origin();
    if (known == null || slot.confirmed() > checkpoints.lsn()) {
      // Postgres would move the start forward and say nothing.
      return new Start(
          history.origin(slot.confirmed(), config.publication),
          slot.confirmed(),
          false,
          "replication slot " + config.slot + " was made again or moved past the stored position");
    }
    // The stored offset lags behind the topic, so that it fits the new timeline proves nothing.
    String gap =
        known.timeline() != history.timeline()
                && setbacks.sentByOthers() > history.end(known.timeline())
            ? "the database failed over, and may have lost commits that an earlier task sent"
            : null;
    if (!known.publication().equals(config.publication)) {
      // It would send other transactions. Each table's fingerprint calls for the resync.
      return new Start(
          history.origin(checkpoints.lsn(), config.publication), checkpoints.lsn(), false, gap);
    }
    long from = Math.max(checkpoints.landmark().lsn(), Math.max(slot.confirmed(), known.since()));
    return new Start(history.origin(known.since(), config.publication), from, true, gap);
  }
}

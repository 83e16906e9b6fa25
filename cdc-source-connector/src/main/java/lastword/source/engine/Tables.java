package lastword.source.engine;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.CatalogEntry;
import lastword.postgres.CrashPoint;
import lastword.source.offset.Origin;
import lastword.source.offset.TableState;
import lastword.source.read.LiveReads;
import lastword.source.reconcile.Debts;
import lastword.source.stream.Snapshot;
import lastword.source.table.Changes;
import lastword.source.table.Fingerprint;
import lastword.source.table.Layout;
import lastword.source.table.Plan;
import lastword.source.topic.Claim;
import lastword.source.topic.Claims;
import org.apache.kafka.common.errors.InterruptException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tables that are being mirrored, and the catalog's word on them. */
final class Tables implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Tables.class);
  private static final int MAX_OWED = 200_000;

  private final Shared shared;
  private final Claims claims;
  private final Echo echo;
  private final Debts debts = new Debts(MAX_OWED);
  private final Map<String, Tracked> byTopic = new LinkedHashMap<>();
  private final Map<Long, Tracked> byOid = new HashMap<>();
  private final Set<Tracked> busy = new LinkedHashSet<>();
  private Set<String> warned = Set.of();
  private long horizon;

  /** The task before this one may have died right after it changed an entry. */
  private boolean noticeOwed = true;

  Tables(Shared shared) {
    this.shared = shared;
    this.echo = new Echo(shared);
    this.claims = new Claims(shared.cluster(), shared.catalog(), shared.config());
  }

  Claims claims() {
    return claims;
  }

  @Nullable Tracked byOid(long oid) {
    return byOid.get(oid);
  }

  /**
   * Brings everything in line with a survey. No record may go out until this has returned.
   *
   * @param gap why changes to every table may have been missed, or null
   */
  void update(
      Plan plan, Snapshot surveyed, LiveReads.Context context, Origin origin, @Nullable String gap)
      throws SQLException {
    plan.warnings().stream()
        .filter(warning -> !warned.contains(warning))
        .forEach(warning -> LOG.warn("Not mirrored: {}", warning));
    warned = Set.copyOf(plan.warnings());
    echo.check(byTopic.values());
    Map<String, Claim> claimed = claims.claim(plan.layouts(), shared.checkpoints().states());
    forgetAllBut(claimed.keySet());
    byOid.clear();
    busy.clear();
    for (Layout layout : plan.layouts()) {
      Tracked table = update(layout, requireNonNull(claimed.get(layout.topic())), context, gap);
      byOid.put(layout.table().oid(), table);
      wake(table);
    }
    horizon = surveyed.xmin();
    publish(byTopic.values(), origin);
    claims.use(claimed);
    if (noticeOwed && claimed.values().stream().anyMatch(Claim::mayHaveReaders)) {
      try {
        Thread.sleep(Catalog.NOTICE.toMillis() * 11 / 10);
      } catch (InterruptedException e) {
        throw new InterruptException(e);
      }
    }
    noticeOwed = false;
  }

  private Tracked update(
      Layout layout, Claim claim, LiveReads.Context context, @Nullable String gap)
      throws SQLException {
    TableState state = shared.checkpoints().states().get(layout.topic());
    Tracked known = byTopic.get(layout.topic());
    Changes.Verdict verdict =
        state == null
            ? null
            : new Changes(context.database(), shared.config().values)
                .judge(
                    Fingerprint.parse(state.fingerprint()),
                    known == null ? null : new Changes.Earlier(known.layout().table(), horizon),
                    layout);
    Tracked table =
        byTopic.computeIfAbsent(layout.topic(), topic -> new Tracked(layout, claim, shared, debts));
    table.update(layout, claim, context);
    CatalogEntry entry = claim.entry();
    if (claim.fresh()
        || (state != null && !state.claim().equals(Claim.digest(claim.topic(), claim.keys())))) {
      table.resync("its topic is new", true);
    } else if (entry != null && shared.catalog().openRequest(entry).isPresent()) {
      table.resync("the operator asked for it", true);
    } else if (state == null || verdict == null) {
      table.resync("the connector's offset has no position for it", false);
    } else if (claim.lastGeneration() > state.generation()) {
      // Its cause may be gone by now, but its records are in the topic.
      table.resync("a resync was cut short", true);
    } else if (claim.purged() > state.purged()) {
      table.resync("records were deleted from its topic", false);
    } else if (gap != null) {
      table.resync(gap, false);
    } else if (verdict.need() == Changes.Need.RESYNC
        || (verdict.need() == Changes.Need.SWEEP && !shared.config().autoResync)) {
      table.resync(verdict.cause(), false);
    } else if (state.waiting()) {
      table.resync("one was waiting", false);
    } else if (verdict.need() == Changes.Need.SWEEP) {
      table.mirror().rowsVanished();
    }
    return table;
  }

  private void forgetAllBut(Set<String> topics) {
    Set<String> known = new TreeSet<>(shared.checkpoints().states().keySet());
    known.addAll(byTopic.keySet());
    for (String topic : known) {
      if (!topics.contains(topic)) {
        LOG.warn(
            "The table of topic {} is gone or no longer mirrored. The topic is left as it is.",
            topic);
        shared.checkpoints().note(topic, null);
        Optional.ofNullable(byTopic.remove(topic)).ifPresent(Tracked::close);
      }
    }
  }

  /** For a change that the stream could not turn into a record. */
  void missed(Tracked table, String cause) {
    if (!table.resyncAhead()) {
      table.resync(cause, false);
      wake(table);
      publish(List.of(table), requireNonNull(shared.checkpoints().origin()));
    }
  }

  /** Call it after anything that may have given the table work. */
  void wake(Tracked table) {
    table.note();
    if (table.busy()) {
      busy.add(table);
    }
  }

  boolean areBusy() {
    return !busy.isEmpty();
  }

  /** Steps the tables that have work. One at a time gets the turn for heavy work. */
  void step() {
    List<Tracked> loaded = new ArrayList<>();
    boolean turn = true;
    for (Tracked table : busy) {
      if (shared.outbox().hasRoom() && table.step(shared.checkpoints().lsn(), turn)) {
        loaded.add(table);
      }
      turn &= !table.mirror().wantsTurn();
    }
    busy.removeIf(table -> !table.busy());
    publish(loaded, requireNonNull(shared.checkpoints().origin()));
  }

  private void publish(Collection<Tracked> tables, Origin origin) {
    Catalog catalog = shared.catalog();
    List<CatalogEntry> changed =
        tables.stream()
            .map(table -> table.entry(origin))
            .filter(entry -> !catalog.entry(entry.topic()).equals(Optional.of(entry)))
            .toList();
    if (!changed.isEmpty()) {
      noticeOwed |=
          changed.stream()
              .anyMatch(
                  entry -> !catalog.entry(entry.topic()).map(entry::describesRowsAs).orElse(false));
      CrashPoint.SOURCE_BEFORE_CATALOG_WRITE.pass();
      catalog.put(changed);
      CrashPoint.SOURCE_AFTER_CATALOG_WRITE.pass();
    }
  }

  @Override
  public void close() {
    byTopic.values().forEach(Tracked::close);
  }
}

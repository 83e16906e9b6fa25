package lastword.source.table;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lastword.postgres.Database;
import lastword.postgres.Failures;
import lastword.postgres.Sql;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.TableShape;
import lastword.source.config.ValueStyle;
import org.jspecify.annotations.Nullable;

/** Judges what DDL has done to a table's rows without the stream saying so. */
public final class Changes {
  /** What the topic needs. */
  public enum Need {
    NOTHING,
    SWEEP,
    RESYNC
  }

  /** {@code cause} completes "Resync of the table, because". */
  public record Verdict(Need need, String cause) {
    static final Verdict NONE = new Verdict(Need.NOTHING, "");

    static Verdict resync(String cause) {
      return new Verdict(Need.RESYNC, cause);
    }
  }

  /** The table at the last survey, by which every transaction before {@code horizon} had ended. */
  public record Earlier(TableShape table, long horizon) {}

  private final Database database;
  private final ValueStyle style;

  public Changes(Database database, ValueStyle style) {
    this.database = database;
    this.style = style;
  }

  /** {@code earlier} is null just after a start. In doubt the verdict is a resync. */
  public Verdict judge(Fingerprint before, @Nullable Earlier earlier, Layout now)
      throws SQLException {
    Fingerprint after = before.again(now, style);
    if (!after.meaning().equals(before.meaning())) {
      return Verdict.resync(
          "it was made again, or its columns, types, publication or value settings have changed");
    }
    List<Column> added =
        now.columns().stream().filter(column -> column.number() > before.lastColumn()).toList();
    if (added.stream().anyMatch(Column::backfilled)) {
      return Verdict.resync("a column was added with a default");
    }
    long alive =
        now.table().columns().stream()
            .filter(column -> column.number() > before.lastColumn())
            .count();
    if (!added.isEmpty() && alive < now.lastColumn() - before.lastColumn()) {
      // The stream knows a column only by its name.
      return Verdict.resync("a column was added and dropped, and another may have its name");
    }
    if (hasRenamedNewLabel(before, now)) {
      return Verdict.resync("a new enum label was renamed");
    }
    if (after.files().equals(before.files())) {
      return Verdict.NONE;
    }
    // A rewrite stores an added column's default in the rows, and may leave no other trace of it.
    String names = Column.sqlList(added);
    if (!added.isEmpty()
        && exists(now.table().from() + " where num_nonnulls(" + names + ") > 0").orElse(true)) {
      return Verdict.resync("a column was added and filled");
    }
    // Else a table's file is replaced only by TRUNCATE, which is streamed, and by harmless things.
    boolean plain =
        !now.table().partitioned()
            && now.table().ancestors().isEmpty()
            && now.membership().byName();
    if (plain && after.stamps().equals(before.stamps())) {
      return Verdict.NONE;
    }
    return earlier == null
        ? Verdict.resync("its files or partitions changed while the source was stopped")
        : byMembers(earlier, now.table());
  }

  /** No fingerprint knew the label. But a row is older than its label only if that was renamed. */
  private boolean hasRenamedNewLabel(Fingerprint before, Layout now) throws SQLException {
    for (Column column : now.columns()) {
      Set<Long> labels =
          column
              .type()
              .labels()
              .tailMap(column.number() > before.lastColumn() ? 0 : before.lastLabel() + 1)
              .keySet();
      String value = "t." + Sql.identifier(column.name()) + "::text collate \"C\"";
      String holds =
          column.type().form() == Form.Scalar.TEXT
              ? value + " = enumlabel::text"
              : "strpos(" + value + ", enumlabel::text) > 0";
      String oids = labels.stream().map(String::valueOf).collect(joining(", "));
      if (!labels.isEmpty()
          && exists(
                  "%s t, pg_enum e where e.oid in (%s) and age(t.xmin) > age(e.xmin) and %s"
                      .formatted(now.table().from(), oids, holds))
              .orElse(false)) {
        return true;
      }
    }
    return false;
  }

  private Verdict byMembers(Earlier earlier, TableShape table) throws SQLException {
    Map<Long, TableShape.Member> before = new HashMap<>();
    earlier.table().tree().forEach(member -> before.put(member.oid(), member));
    // Rows older than the last survey survive VACUUM FULL, and neither a rewrite nor TRUNCATE.
    String old = " where age(xmin) > age('%d'::xid)".formatted(earlier.horizon() & 0xffffffffL);
    boolean rowsGone = false;
    for (TableShape.Member member : table.tree()) {
      TableShape.Member known = before.remove(member.oid());
      String from = "only " + member.name().sql();
      if (known == null || !known.attachment().equals(member.attachment())) {
        if (known != null || exists(from).orElse(true)) {
          return Verdict.resync("partition " + member.name() + " was attached");
        }
        // A table's first file is named after it, so this one has never been truncated.
        rowsGone |= member.file() != member.oid();
      } else if (member.file() != known.file() && !exists(from + old).orElse(false)) {
        if (exists(from).orElse(true)) {
          return Verdict.resync(member.name() + " was rewritten or truncated");
        }
        rowsGone = true;
      }
    }
    return rowsGone || !before.isEmpty()
        ? new Verdict(Need.SWEEP, "it was truncated or has lost a partition")
        : Verdict.NONE;
  }

  /** Empty if there is no quick answer: the stream waits meanwhile. */
  private Optional<Boolean> exists(String from) throws SQLException {
    try {
      return database.inTransaction(
          handle -> {
            Sql.execute(handle.getConnection(), "set local statement_timeout = '5s'");
            return Optional.of(!Sql.isEmpty(handle.getConnection(), from));
          });
    } catch (SQLException e) {
      if (Failures.state(e).matches("57014|55P03|42...")) {
        return Optional.empty();
      }
      throw e;
    }
  }
}

package lastword.cli.verify;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import lastword.cli.database.Identity;
import lastword.cli.database.Session;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.postgres.TableName;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.Shapes;
import lastword.postgres.shape.TableShape;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The table that a sink fills from a subject's topic. */
final class Copy {
  private record Tie(String connector, long relation, List<String> supplied, boolean shared) {}

  private static final String TIES =
      """
      select connector, relation::oid::int8, columns, exists(
        select from lastword_offsets other
        where other.partition = -1 and other.relation = o.relation and other.topic <> o.topic)
      from lastword_offsets o where partition = -1 and topic = ? order by 1, 2
      """;

  final TableName name;
  final Rows rows;

  /** Whether other topics fill it too, so that it may have rows of theirs. */
  final boolean shared;

  /** The mirrored columns that its sink has never written. */
  final Set<String> unsupplied = new TreeSet<>();

  private final Session session;
  private final String topic;
  private final @Nullable Tie tie;

  private Copy(Session session, Subject subject, TableShape table, @Nullable Tie tie) {
    this.session = session;
    this.tie = tie;
    topic = subject.entry().topic();
    name = table.name();
    shared = tie != null && tie.shared();
    Map<Column, Column> columns = new LinkedHashMap<>();
    for (Column wanted : subject.columns()) {
      Optional<Column> held =
          table.columns().stream()
              .filter(c -> c.name().equalsIgnoreCase(wanted.name()))
              .min(Comparator.comparing(c -> !c.name().equals(wanted.name())));
      held.ifPresent(column -> columns.put(wanted, column));
      if (subject.key().contains(wanted)) {
        if (held.isEmpty()) {
          throw new Refusal(
              "The copy %s has no key column %s, so its rows cannot be matched. Leave out --to."
                  .formatted(name, Sql.display(wanted.name())));
        }
      } else if (tie != null
          && tie.supplied().stream().noneMatch(wanted.name()::equalsIgnoreCase)) {
        unsupplied.add(wanted.name());
      }
    }
    rows = new Rows(session, subject, table, columns, null);
  }

  /** The tables that the sinks' state names; without any, the one named like the source's. */
  static List<Copy> find(Session from, Session to, Subject subject) {
    List<Tie> ties = to.call(handle -> ties(handle, subject.entry().topic()));
    List<Copy> copies = new ArrayList<>();
    for (Tie tie : ties) {
      shape(to, tie.relation()).ifPresent(table -> copies.add(new Copy(to, subject, table, tie)));
    }
    if (ties.isEmpty()) {
      TableName name = subject.table().name();
      long oid =
          to.call(
              handle ->
                  handle
                      .select(
                          "select coalesce(to_regclass(?), to_regclass(?), 0)::oid::int8",
                          name.sql(),
                          Sql.identifier(name.name()))
                      .mapTo(Long.class)
                      .one());
      // A table is no copy of itself, here or on a standby.
      if (oid != subject.table().oid()
          || !from.call(Identity::read).lasting().equals(to.call(Identity::read).lasting())) {
        shape(to, oid).ifPresent(table -> copies.add(new Copy(to, subject, table, null)));
      }
    }
    return copies;
  }

  private static Optional<TableShape> shape(Session to, long oid) {
    return to.shapes(handle -> Shapes.read(handle, List.of(oid))).stream().findFirst();
  }

  private static List<Tie> ties(Handle handle, String topic) {
    if (!handle
        .createQuery("select to_regclass('lastword_offsets') is not null")
        .mapTo(Boolean.class)
        .one()) {
      return List.of();
    }
    return handle
        .select(TIES, topic)
        .map(
            (r, context) ->
                new Tie(
                    r.getString(1),
                    r.getLong(2),
                    List.of((String[]) r.getArray(3).getArray()),
                    r.getBoolean(4)))
        .list();
  }

  /** By partition, the first offset that the sink has not applied; empty if that is not stored. */
  Map<Integer, Long> applied() {
    Map<Integer, Long> offsets = new HashMap<>();
    if (tie != null) {
      String connector = tie.connector();
      session
          .call(
              handle ->
                  handle
                      .select(
                          "select partition, next_offset from lastword_offsets where connector = ?"
                              + " and topic = ? and partition >= 0",
                          connector,
                          topic)
                      .map((r, context) -> Map.entry(r.getInt(1), r.getLong(2)))
                      .list())
          .forEach(offset -> offsets.put(offset.getKey(), offset.getValue()));
    }
    return offsets;
  }
}

package lastword.sink.table;

import static java.util.Objects.requireNonNullElse;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import lastword.compaction.catalog.CatalogEntry;
import lastword.postgres.Refusal;
import lastword.sink.config.SinkConfig;
import lastword.sink.config.TableFormat;
import lastword.sink.shape.Route;
import lastword.sink.state.Plans;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Where a route's table is looked for.
 *
 * @param otherwise the name in lower case, as an unquoted CREATE TABLE would have made it
 */
record Place(Route route, TableFormat name, TableFormat otherwise) {
  private static final String FILES =
      """
      case when c.relkind <> 'p' then c.relfilenode::text else (
        with recursive tree as (select c.oid union all select inhrelid from pg_inherits join tree on inhparent = tree.oid)
        select sum(relfilenode::int8)::text from tree join pg_class using (oid)) end
      """;

  /**
   * The subselects hide the arrays' lengths from the planner, which would otherwise plan each run
   * anew.
   */
  private static final String SURVEY =
      """
      select coalesce(c.oid::int8, 0), c.oid::regclass::text, c.relkind in ('r', 'p'),
        (%s) || '/' || pg_relation_filenode('lastword_offsets'),
        concat_ws(' ', c.xmin,
          (select sum(xmin::text::int8) from pg_attribute where attrelid = c.oid and attnum > 0),
          (select sum(xmin::text::int8) from pg_index where indrelid = c.oid),
          (select sum(xmin::text::int8) from pg_trigger where tgrelid = c.oid),
          (select xmin from lastword_offsets o
           where connector = ? and o.topic = p.origin and partition = -1 and o.route = p.route))
      from unnest((select ?), (select ?), (select ?), (select ?)) with ordinality p(name, otherwise, origin, route, n)
        left join lateral (
          select oid, xmin, relkind, relfilenode from pg_class
          where oid = coalesce(to_regclass(p.name), to_regclass(p.otherwise)) offset 0) c on true
      order by n
      """
          .formatted(FILES);

  /**
   * What is there. It differs after any change to the table or to its binding.
   *
   * @param oid 0 if nothing is
   * @param sql its name as Postgres quotes it
   */
  record Sight(long oid, String sql, boolean isTable, String files, String stamp) {}

  static Place of(Route route, SinkConfig config, @Nullable CatalogEntry entry) {
    TableFormat name = config.tableFormat.of(route.topic(), entry == null ? null : entry.owner());
    String schema = name.schema();
    if (!Ddl.isLegal(name.table()) || (schema != null && !Ddl.isLegal(schema))) {
      throw new Refusal(
          "Topic %s would go to table %s, and Postgres cuts names at 63 bytes. Shorten it with table.name.format or the RegexRouter transform."
              .formatted(route.origin(), name));
    }
    if (name.table().equalsIgnoreCase("lastword_offsets")) {
      throw new Refusal(
          "Topic %s would go to the sink's own table %s. Leave the topic out."
              .formatted(route.origin(), name));
    }
    // A source's names are exact: it may have both T and t.
    return new Place(
        route,
        name,
        entry != null && !config.tableFormat.isLiteral()
            ? name
            : new TableFormat(
                schema == null ? null : schema.toLowerCase(Locale.ROOT),
                name.table().toLowerCase(Locale.ROOT)));
  }

  Sight look(Handle tx, String connector) throws SQLException {
    return look(tx, connector, List.of(this)).get(0);
  }

  static List<Sight> look(Handle tx, String connector, List<Place> places) throws SQLException {
    String[][] columns = new String[4][places.size()];
    for (int i = 0; i < places.size(); i++) {
      Place place = places.get(i);
      columns[0][i] = place.name.sql();
      columns[1][i] = place.otherwise.sql();
      columns[2][i] = place.route.origin();
      columns[3][i] = place.route.topic();
    }
    List<Sight> sights = new ArrayList<>();
    try (PreparedStatement query =
            Plans.prepare(
                tx.getConnection(),
                SURVEY,
                connector,
                columns[0],
                columns[1],
                columns[2],
                columns[3]);
        ResultSet r = query.executeQuery()) {
      while (r.next()) {
        sights.add(
            new Sight(
                r.getLong(1),
                requireNonNullElse(r.getString(2), ""),
                r.getBoolean(3),
                requireNonNullElse(r.getString(4), ""),
                r.getString(5)));
      }
    }
    return sights;
  }
}

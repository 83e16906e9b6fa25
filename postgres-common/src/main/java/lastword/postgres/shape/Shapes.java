package lastword.postgres.shape;

import static java.util.stream.Collectors.toSet;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import lastword.postgres.Database;
import lastword.postgres.Sql;
import lastword.postgres.shape.Relations.Relation;
import org.jdbi.v3.core.Handle;

/** Reads the shapes of tables, in a few queries however many there are, and takes no table lock. */
public final class Shapes {
  private static final String COLUMNS =
      """
      select attrelid, attnum, attname, atttypid, format_type(atttypid, atttypmod),
        attgenerated <> '', xmin::text, atthasmissing, atttypmod
      from pg_attribute
      where attrelid = any(cast(:oids as oid[])) and attnum > 0 and not attisdropped
      order by attrelid, attnum
      """;

  private record Attribute(
      long table,
      int number,
      String name,
      long type,
      String declared,
      boolean generated,
      String stamp,
      boolean missing,
      int modifier) {}

  private Shapes() {}

  /** Runs catalog reads under one snapshot, with every name that they return qualified. */
  public static <T> T consistently(Database database, Database.Work<T> work) throws SQLException {
    return database.inTransaction(
        handle -> {
          Sql.execute(
              handle.getConnection(),
              "set transaction isolation level repeatable read, read only; set local search_path ="
                  + " pg_catalog; set local jit = off");
          return work.run(handle);
        });
  }

  public static int serverVersion(Handle handle) {
    return handle.createQuery("show server_version_num").mapTo(Integer.class).one() / 10_000;
  }

  /** The tables that still exist, in the order given. Call it inside {@link #consistently}. */
  public static List<TableShape> read(Handle handle, List<Long> oids) {
    Map<Long, List<Relation>> trees = Relations.read(handle, oids);
    List<Long> members = trees.values().stream().flatMap(List::stream).map(Relation::oid).toList();
    List<Attribute> attributes =
        handle
            .createQuery(COLUMNS)
            .bindArray("oids", Long.class, members)
            .map(
                (r, context) ->
                    new Attribute(
                        r.getLong(1),
                        r.getInt(2),
                        r.getString(3),
                        r.getLong(4),
                        r.getString(5),
                        r.getBoolean(6),
                        r.getString(7),
                        r.getBoolean(8),
                        r.getInt(9)))
            .list();
    Types types = new Types(handle, attributes.stream().map(Attribute::type).collect(toSet()));
    Map<Long, List<Attribute>> byTable =
        attributes.stream().collect(Collectors.groupingBy(Attribute::table));
    int version = serverVersion(handle);
    List<TableShape> shapes = new ArrayList<>();
    for (long oid : oids) {
      List<Relation> tree = trees.get(oid);
      if (tree != null) {
        shapes.add(shape(tree, columns(tree, byTable, types), types, version));
      }
    }
    return shapes;
  }

  private static List<Column> columns(
      List<Relation> tree, Map<Long, List<Attribute>> byTable, Types types) {
    // A partitioned table keeps the default of an added column on its partitions.
    Set<String> backfilled =
        tree.stream()
            .flatMap(member -> byTable.getOrDefault(member.oid(), List.of()).stream())
            .filter(Attribute::missing)
            .map(Attribute::name)
            .collect(toSet());
    return byTable.getOrDefault(tree.get(0).oid(), List.of()).stream()
        .map(
            a ->
                new Column(
                    a.number(),
                    a.name(),
                    types.get(a.type()),
                    a.declared(),
                    a.modifier(),
                    a.generated(),
                    a.stamp(),
                    backfilled.contains(a.name())))
        .toList();
  }

  private static TableShape shape(
      List<Relation> tree, List<Column> columns, Types types, int version) {
    Relation table = tree.get(0);
    List<String> names = columns.stream().map(Column::name).toList();
    List<TableShape.KeyPart> key = new ArrayList<>();
    for (int i = 0; i < table.key().size(); i++) {
      String collation = table.collations().get(i);
      Column column = columns.get(names.indexOf(table.key().get(i)));
      key.add(
          new TableShape.KeyPart(
              column,
              collation.isEmpty() ? null : collation,
              table.operatorSchemas().get(i),
              types.get(column.type().baseOid()).sql()));
    }
    List<TableShape.Member> members = new ArrayList<>();
    long rows = 0;
    for (Relation member : tree) {
      boolean full = member.identity().equals("f");
      members.add(
          new TableShape.Member(
              member.oid(),
              member.name(),
              member.file(),
              member.attachment(),
              full ? names : member.key()));
      rows += member.kind().equals("r") ? member.rows() : 0;
    }
    return new TableShape(
        table.oid(),
        table.name(),
        table.kind().equals("p"),
        columns,
        key,
        members,
        table.ancestors(),
        table.references(),
        rows,
        Obstacles.find(tree, columns, version));
  }
}

package lastword.cli.verify;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import lastword.cli.database.Identity;
import lastword.cli.database.Session;
import lastword.cli.terminal.Terminal;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.catalog.SourceReport;
import lastword.compaction.topic.Cluster;
import lastword.postgres.Refusal;
import lastword.postgres.TableName;
import lastword.postgres.json.KeyCodec;
import lastword.postgres.json.KeyFormat;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.Shapes;
import lastword.postgres.shape.TableSelection;
import lastword.postgres.shape.TableShape;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * One table and one topic that mirrors it.
 *
 * @param columns those that the source sends, or will
 * @param filter the publication's row filter
 * @param style as in {@link SourceReport#values}
 */
public record Subject(
    TableShape table,
    CatalogEntry entry,
    List<Column> columns,
    List<Column> key,
    KeyCodec codec,
    @Nullable String filter,
    String style) {
  /**
   * Throws a {@link Refusal} for a table that is named and that no source mirrors. Says in {@code
   * skipped} why others are left out.
   */
  public static List<Subject> find(
      Session from,
      String tables,
      Cluster cluster,
      Catalog catalog,
      Terminal terminal,
      List<String> skipped) {
    TableSelection selection = TableSelection.parse(tables, "");
    return from.shapes(
        handle -> {
          Identity identity = Identity.read(handle);
          String database = identity.database();
          TableSelection.Result found = selection.resolve(handle);
          found
              .objection(database)
              .ifPresent(
                  reason -> {
                    throw new Refusal(reason);
                  });
          skipped.addAll(found.skipped());
          List<Subject> subjects = new ArrayList<>();
          for (TableShape table : found.tables()) {
            List<CatalogEntry> entries =
                entries(catalog, identity.system(), database, table.name(), terminal);
            String unknown =
                "The catalog knows no topic for " + table.name() + " of database " + database + ".";
            if (entries.isEmpty()
                && selection.include().stream()
                    .anyMatch(p -> !p.wildcard() && p.covers(table.name()))) {
              throw new Refusal(unknown + " Check that a source mirrors it, and --catalog-topic.");
            } else if (entries.isEmpty()) {
              skipped.add(unknown + " It is not compared.");
            }
            withoutRetired(entries, cluster)
                .forEach(entry -> subjects.add(of(handle, table, entry, catalog)));
          }
          skipped.forEach(terminal::warn);
          if (subjects.isEmpty()) {
            throw new Refusal(
                "No mirrored table matches " + tables + ". Check --tables and --catalog-topic.");
          }
          return subjects;
        });
  }

  /** The catalog outlasts a source. A deleted topic counts only for a table that has no other. */
  private static List<CatalogEntry> withoutRetired(List<CatalogEntry> entries, Cluster cluster) {
    if (entries.size() < 2) {
      return entries;
    }
    Set<String> present =
        cluster.describe(entries.stream().map(CatalogEntry::topic).toList()).keySet();
    return present.isEmpty()
        ? entries
        : entries.stream().filter(e -> present.contains(e.topic())).toList();
  }

  private static List<CatalogEntry> entries(
      Catalog catalog, String system, String database, TableName table, Terminal terminal) {
    List<CatalogEntry> named =
        catalog.entries().stream()
            .filter(
                e ->
                    e.owner().database().equals(database)
                        && table.equals(new TableName(e.owner().schema(), e.owner().table())))
            .toList();
    List<CatalogEntry> own = named.stream().filter(e -> e.owner().system().equals(system)).toList();
    if (own.isEmpty() && !named.isEmpty()) {
      terminal.warn("The topics were filled from another Postgres cluster than the one at --from.");
      return named;
    }
    return own;
  }

  private static Subject of(Handle handle, TableShape table, CatalogEntry entry, Catalog catalog) {
    Set<String> sent = entry.columns().stream().map(CatalogEntry.ColumnType::name).collect(toSet());
    // A column that the source has not seen yet is null in the topic, and must be so in the table.
    List<Column> columns =
        table.columns().stream()
            .filter(
                c ->
                    sent.contains(c.name())
                        || !(c.generated()
                            || entry.leftOut().contains(Integer.toString(c.number()))))
            .toList();
    List<Column> key =
        entry.keys().columns().stream()
            .flatMap(name -> columns.stream().filter(c -> c.name().equals(name)))
            .toList();
    if (key.size() != entry.keys().columns().size()) {
      throw new Refusal(
          "Topic %s is keyed by %s, which %s no longer has. See lastword status."
              .formatted(entry.topic(), entry.keys().columns(), table.name()));
    }
    Optional<SourceReport> report = catalog.report(entry.owner().connector());
    String publication = report.map(SourceReport::publication).orElse(entry.owner().slot());
    return new Subject(
        table,
        entry,
        columns,
        key,
        KeyFormat.named(entry.keys().format()).codec(key),
        filter(handle, publication, table),
        report.map(SourceReport::values).orElse("json"));
  }

  /** The catalog only names the publication: SQL from a topic must never run. */
  private static @Nullable String filter(Handle handle, String publication, TableShape table) {
    if (Shapes.serverVersion(handle) < 15) {
      return null;
    }
    return handle
        .select(
            "select rowfilter from pg_publication_tables where pubname = ? and schemaname = ? and"
                + " tablename = ?",
            publication,
            table.name().schema(),
            table.name().name())
        .mapTo(String.class)
        .findFirst()
        .orElse(null);
  }

  Rows rows(Session from) {
    Map<Column, Column> same = new LinkedHashMap<>();
    columns.forEach(column -> same.put(column, column));
    return new Rows(from, this, table, same, filter);
  }
}

package lastword.compaction.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.stored.Document;

/**
 * What a source says of one data topic.
 *
 * @param topicId Kafka's id of the topic that this entry describes; another id is another topic
 * @param loaded whether the first load is complete, so that the topic has every row
 * @param generation how many times the table has been loaded or begun to be, the first included
 * @param leftOut the attnums of the columns that a setting or the publication keeps back
 */
public record CatalogEntry(
    String topic,
    String topicId,
    Owner owner,
    Keys keys,
    List<ColumnType> columns,
    boolean loaded,
    long generation,
    List<String> leftOut) {
  private static final int VERSION = 1;

  /** With no column left out. */
  public CatalogEntry(
      String topic,
      String topicId,
      Owner owner,
      Keys keys,
      List<ColumnType> columns,
      boolean loaded,
      long generation) {
    this(topic, topicId, owner, keys, columns, loaded, generation, List.of());
  }

  /** {@code system} is the system identifier of the Postgres cluster. */
  public record Owner(
      String connector, String system, String database, String schema, String table, String slot) {}

  /** How keys are written and placed. With another {@code signature} a row has other key bytes. */
  public record Keys(
      List<String> columns, String format, String signature, String partitioner, int partitions) {
    public Map<String, Object> toJson() {
      return Map.of(
          "columns", columns,
          "format", format,
          "signature", signature,
          "partitioner", partitioner,
          "partitions", partitions);
    }

    public static Keys parse(Document json, int partitions) {
      return new Keys(
          json.strings("columns"),
          json.string("format"),
          json.string("signature"),
          json.string("partitioner"),
          partitions);
    }
  }

  /**
   * A column. Both types are text from the topic: check them before they reach SQL.
   *
   * @param type as the source has it, qualified unless built in
   * @param fallback a built-in type for a database that lacks {@code type}
   */
  public record ColumnType(String name, String type, String fallback) {}

  /** Whether the two differ at most in how far the source is. */
  public boolean describesRowsAs(CatalogEntry other) {
    return topicId.equals(other.topicId)
        && owner.equals(other.owner)
        && keys.equals(other.keys)
        && columns.equals(other.columns);
  }

  public byte[] toJson() {
    Map<String, Object> json =
        Map.of(
            "version", VERSION,
            "topicId", topicId,
            "owner",
                Map.of(
                    "connector",
                    owner.connector(),
                    "system",
                    owner.system(),
                    "database",
                    owner.database(),
                    "schema",
                    owner.schema(),
                    "table",
                    owner.table(),
                    "slot",
                    owner.slot()),
            "key", keys.toJson(),
            "columns",
                columns.stream()
                    .map(c -> Map.of("name", c.name(), "type", c.type(), "fallback", c.fallback()))
                    .toList(),
            "loaded", loaded,
            "generation", generation);
    Map<String, Object> all = new HashMap<>(json);
    if (!leftOut.isEmpty()) {
      all.put("leftOut", leftOut);
    }
    return Document.write(all).getBytes(UTF_8);
  }

  /** Throws a {@code FormatException} for an entry that is damaged or from a newer release. */
  public static CatalogEntry parse(String topic, byte[] json) {
    Document entry = Document.parse("The catalog entry of " + topic, json).upToVersion(VERSION);
    Document owner = entry.object("owner");
    Document key = entry.object("key");
    return new CatalogEntry(
        topic,
        entry.string("topicId"),
        new Owner(
            owner.string("connector"),
            owner.string("system"),
            owner.string("database"),
            owner.string("schema"),
            owner.string("table"),
            owner.string("slot")),
        Keys.parse(key, key.count("partitions", 1)),
        entry.objects("columns").stream()
            .map(c -> new ColumnType(c.string("name"), c.string("type"), c.string("fallback")))
            .toList(),
        entry.flag("loaded"),
        entry.number("generation"),
        entry.has("leftOut") ? entry.strings("leftOut") : List.of());
  }
}

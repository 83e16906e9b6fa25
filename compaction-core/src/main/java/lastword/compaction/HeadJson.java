package lastword.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.stored.Document;

/** The JSON at the head of a snapshot. */
final class HeadJson {
  private HeadJson() {}

  static byte[] write(Snapshot.Head head, String topic, String servers) {
    Map<String, Object> json = new HashMap<>();
    json.put("topic", topic);
    json.put("servers", servers);
    json.put("clusterId", head.origin().clusterId());
    json.put("topicId", head.origin().topicId());
    json.put("deleteRetentionMs", head.retention());
    json.put("caughtUpAt", head.caughtUpAt());
    json.put("entries", head.entries());
    json.put("partitions", head.cursors().stream().map(HeadJson::fields).toList());
    CatalogEntry.Keys keys = head.keys();
    if (keys != null) {
      json.put("key", keys.toJson());
    }
    return Document.write(json).getBytes(UTF_8);
  }

  private static Map<String, Long> fields(Cursor.Stored cursor) {
    return Map.of(
        "next",
        cursor.next(),
        "trustedAt",
        cursor.trustedAt(),
        "lastOffset",
        cursor.lastOffset(),
        "lastChecksum",
        cursor.lastChecksum());
  }

  static Snapshot.Head read(Document json) {
    List<Cursor.Stored> cursors =
        json.objects("partitions").stream().map(HeadJson::cursor).toList();
    return new Snapshot.Head(
        new Survey.Origin(json.string("clusterId"), json.string("topicId")),
        json.has("key") ? CatalogEntry.Keys.parse(json.object("key"), cursors.size()) : null,
        json.number("deleteRetentionMs"),
        json.number("caughtUpAt"),
        cursors,
        json.count("entries", 0));
  }

  private static Cursor.Stored cursor(Document json) {
    return new Cursor.Stored(
        json.number("next"),
        json.number("trustedAt"),
        json.number("lastOffset"),
        json.number("lastChecksum"));
  }
}

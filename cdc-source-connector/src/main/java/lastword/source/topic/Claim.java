package lastword.source.topic;

import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.topic.TopicInfo;
import lastword.source.table.Fingerprint;
import lastword.source.table.Keys;
import org.jspecify.annotations.Nullable;

/**
 * A topic that the source may write to.
 *
 * @param entry its catalog entry if that is this connector's, and for this very topic
 * @param lastGeneration that of any entry under this name
 * @param fresh whether nothing is known of what the topic holds, so that it needs a first load
 * @param foreignRecords whether it has records that someone else may have written
 * @param purged the sum of its first offsets
 */
public record Claim(
    TopicInfo topic,
    Keys keys,
    int maxMessageBytes,
    @Nullable CatalogEntry entry,
    long lastGeneration,
    boolean fresh,
    boolean foreignRecords,
    long purged) {
  /** Whether a sink may be in the middle of its records. */
  public boolean mayHaveReaders() {
    return entry != null || foreignRecords || !fresh;
  }

  /** What the offset keeps, to recognise the topic even if the catalog is lost. */
  public static String digest(TopicInfo topic, Keys keys) {
    CatalogEntry.Keys key = keys.description();
    return Fingerprint.digest(
        String.join(
            " ",
            topic.id(),
            key.format(),
            key.signature(),
            key.partitioner(),
            Integer.toString(key.partitions())));
  }
}

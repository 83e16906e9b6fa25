package lastword.compaction;

import java.util.List;
import lastword.compaction.catalog.CatalogEntry;
import org.jspecify.annotations.Nullable;

/**
 * What the cluster said of the topic, in answer to questions that all began after {@code askedAt}.
 *
 * @param ticket counts the attempts at a survey
 * @param ends the high watermarks, so a reader of committed records waits out open transactions
 * @param owner the entry of the source that fills this topic
 * @param loaded false while rows are known or suspected to be missing before {@code ends}
 */
record Survey(
    long ticket,
    long askedAt,
    Origin origin,
    long retention,
    List<Long> starts,
    List<Long> ends,
    @Nullable CatalogEntry owner,
    boolean loaded) {

  /** Which log it is. A topic that is deleted and made again has another id. */
  record Origin(String clusterId, String topicId) {
    /** Spelt out, since the first call of a generated one adds some 20 ms to a new JVM's start. */
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Origin that
          && clusterId.equals(that.clusterId)
          && topicId.equals(that.topicId);
    }

    @Override
    public int hashCode() {
      return topicId.hashCode();
    }
  }

  int partitions() {
    return ends.size();
  }

  CatalogEntry.@Nullable Keys keys() {
    return owner == null ? null : owner.keys();
  }
}

package lastword.sink.gap;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import lastword.compaction.catalog.Catalog;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.TopicInfo;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Asks whether a look would find anything new, while records go on being written. */
final class Renewal {
  final long askedAt = System.nanoTime();
  final long askedAtMillis = System.currentTimeMillis();

  private final Catalog catalog;
  private final Set<String> names;
  private final Future<Map<String, TopicDescription>> described;
  private final Future<ListOffsetsResultInfo> end;

  Renewal(Cluster cluster, Catalog catalog, Set<String> names) {
    this.catalog = catalog;
    this.names = names;
    TopicPartition partition = catalog.partition();
    Set<String> asked = new HashSet<>(names);
    asked.add(partition.topic());
    described = cluster.admin().describeTopics(asked).allTopicNames();
    end =
        cluster
            .admin()
            .listOffsets(Map.of(partition, OffsetSpec.latest()))
            .partitionResult(partition);
  }

  boolean isAnswered() {
    return described.isDone() && end.isDone();
  }

  /** Whether these topics and the catalog were as they are known, when this was asked or later. */
  boolean confirms(Map<String, TopicInfo> known) {
    try {
      Map<String, TopicDescription> found = Cluster.await(described);
      TopicDescription ofCatalog = found.get(catalog.partition().topic());
      return ofCatalog != null
          && catalog.hasRead(TopicInfo.of(ofCatalog), Cluster.await(end).offset())
          && found.values().stream()
              .filter(topic -> names.contains(topic.name()))
              .allMatch(topic -> TopicInfo.of(topic).equals(known.get(topic.name())));
    } catch (KafkaException leftToTheNextLook) {
      return false;
    }
  }
}

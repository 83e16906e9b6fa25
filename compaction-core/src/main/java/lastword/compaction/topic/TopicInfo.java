package lastword.compaction.topic;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;

/** A topic as the cluster has it now. Its {@code id} changes when it is deleted and made again. */
public record TopicInfo(String name, String id, int partitions) {
  public static TopicInfo of(TopicDescription topic) {
    return new TopicInfo(topic.name(), topic.topicId().toString(), topic.partitions().size());
  }

  public List<TopicPartition> topicPartitions() {
    return IntStream.range(0, partitions).mapToObj(p -> new TopicPartition(name, p)).toList();
  }
}

package lastword.cli.embedded;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.KafkaFailures;
import lastword.postgres.Refusal;
import org.apache.kafka.clients.admin.DescribeClusterResult;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.jspecify.annotations.Nullable;

/**
 * A Kafka cluster that has answered.
 *
 * @param security the user's settings for every client, which may hold passwords
 * @param replicas how many a new topic should have
 */
public record KafkaAccess(String servers, Map<String, String> security, String id, int replicas) {
  /** Settings that are about one client, and would clash if all of ours shared them. */
  private static final String NOT_SHARED =
      "bootstrap\\..*|(client|group|transactional)\\.id|group\\..*|.*serializer|config\\.providers.*";

  /** Throws a {@link Refusal} if the cluster does not answer within seconds. */
  public static KafkaAccess check(String servers, @Nullable Path commandConfig) {
    try {
      Map<String, String> security = commandConfig == null ? Map.of() : read(commandConfig);
      Map<String, String> settings = new KafkaAccess(servers, security, "", 0).settings();
      try (Cluster cluster = new Cluster(KafkaFailures.impatient(settings))) {
        DescribeClusterResult answer = cluster.admin().describeCluster();
        int brokers = Cluster.await(answer.nodes()).size();
        return new KafkaAccess(
            servers, security, Cluster.await(answer.clusterId()), Math.min(3, brokers));
      }
    } catch (KafkaException e) {
      throw new Refusal(KafkaFailures.explain(servers, e));
    }
  }

  /** For a client of our own, in a new map. */
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(security);
    settings.put("bootstrap.servers", servers);
    return settings;
  }

  @Override
  public String toString() {
    return servers;
  }

  private static Map<String, String> read(Path file) {
    Map<String, String> settings = new TreeMap<>();
    // This resolves the file's own config providers, which a worker would not know.
    new AbstractConfig(new ConfigDef(), PropertiesFile.read(file), false)
        .originals()
        .forEach((name, value) -> settings.put(name, String.valueOf(value)));
    settings.keySet().removeIf(name -> name.matches(NOT_SHARED));
    return settings;
  }
}

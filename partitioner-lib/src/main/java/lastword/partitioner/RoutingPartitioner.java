package lastword.partitioner;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.producer.Partitioner;
import org.apache.kafka.common.Cluster;
import org.jspecify.annotations.Nullable;

/** All that the partitioners do. They differ only in the rule that they give a topic. */
abstract class RoutingPartitioner implements Partitioner {
  private final ConcurrentHashMap<String, Route> routes = new ConcurrentHashMap<>();
  private final ThreadLocal<LastCall> lastCalls = ThreadLocal.withInitial(LastCall::new);
  private final @Nullable Shortcut[] shortcuts = new Shortcut[Shortcut.SLOTS];
  private final Metrics metrics = new Metrics(routes);
  private volatile Settings settings = new Settings(Map.of());

  abstract String ruleFor(String topic, TopicRules listed);

  @Override
  public void configure(Map<String, ?> config) {
    settings = new Settings(config);
    forgetTopics();
    Object clientId = config.get("client.id");
    metrics.register(clientId == null ? "producer" : clientId.toString());
  }

  @Override
  public int partition(
      String topic,
      @Nullable Object key,
      byte @Nullable [] keyBytes,
      @Nullable Object value,
      byte @Nullable [] valueBytes,
      Cluster cluster) {
    Shortcut shortcut = shortcuts[Shortcut.slot(topic)];
    return keyBytes != null && shortcut != null && shortcut.isMine(topic) && shortcut.isOf(cluster)
        ? shortcut.place(key, keyBytes, valueBytes)
        : place(topic, key, keyBytes, valueBytes, cluster);
  }

  private int place(
      String topic,
      @Nullable Object key,
      byte @Nullable [] keyBytes,
      byte @Nullable [] valueBytes,
      Cluster cluster) {
    Route route = route(topic);
    Layout layout = route.layout(cluster);
    LastCall last = LastCall.CLIENT_ASKS_TWICE ? lastCalls.get() : null;
    if (route.isFixed(keyBytes)) {
      addShortcut(cluster, route, layout, last);
    }
    int earlier = last == null ? -1 : last.repeated(topic, keyBytes, valueBytes);
    if (earlier >= 0 && earlier < layout.partitions) {
      // A key's place never rests on having told a repeat from a new record.
      return route.isFixed(keyBytes) ? route.choose(key, keyBytes, layout) : earlier;
    }
    int partition = route.choose(key, keyBytes, layout);
    layout.counts.add(partition);
    if (last != null) {
      last.remember(topic, keyBytes, valueBytes, partition);
    }
    return partition;
  }

  private void addShortcut(Cluster cluster, Route route, Layout layout, @Nullable LastCall last) {
    int slot = Shortcut.slot(route.topic);
    Shortcut held = shortcuts[slot];
    // A current one stays, or two that share a slot would each make a new one for every record.
    long[] lane = held != null && held.isOf(cluster) ? null : layout.counts.lane();
    if (lane != null) {
      shortcuts[slot] = new Shortcut(cluster, route, layout.partitions, lane, last);
    }
  }

  /** Called by clients before 4.0, between two calls of {@code partition} for one record. */
  @SuppressWarnings({"deprecation", "MissingOverride"}) // Kafka 4.0 has no such method.
  public void onNewBatch(String topic, Cluster cluster, int previousPartition) {
    lastCalls.get().onNewBatch(topic, previousPartition);
  }

  @Override
  public void close() {
    metrics.unregister();
    forgetTopics();
  }

  private void forgetTopics() {
    routes.clear();
    Arrays.fill(shortcuts, null);
  }

  private Route route(String topic) {
    Route route = routes.get(topic);
    if (route != null) {
      return route;
    }
    Route made = new Route(topic, ruleFor(topic, settings.topics), settings);
    Route raced = routes.putIfAbsent(topic, made);
    return raced == null ? made : raced;
  }
}

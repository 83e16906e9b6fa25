package lastword.compaction;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import lastword.compaction.catalog.Catalog;
import org.jspecify.annotations.Nullable;

/**
 * What the builder was given, and the settings of each Kafka client that follow from it.
 *
 * @param namedCatalog null for the default, which the cache may be unable to read
 */
record CacheSettings(
    String topic,
    Map<String, Object> kafka,
    @Nullable String namedCatalog,
    Placement placement,
    Duration writeTimeout) {

  /** An application's shared settings may hold these, and no client of the cache may use them. */
  private static final List<String> FOREIGN =
      List.of(
          "group.id",
          "group.instance.id",
          "group.protocol",
          "group.remote.assignor",
          "transactional.id");

  String servers() {
    Object servers = kafka.get("bootstrap.servers");
    return servers instanceof List<?> list
        ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
        : String.valueOf(servers);
  }

  String catalog() {
    return namedCatalog == null ? Catalog.DEFAULT_TOPIC : namedCatalog;
  }

  Map<String, Object> surveyor() {
    Map<String, Object> config = shared();
    config.remove("interceptor.classes");
    if (!config.containsKey("request.timeout.ms")
        && !config.containsKey("default.api.timeout.ms")) {
      config.put("request.timeout.ms", "10000");
      config.put("default.api.timeout.ms", "10000");
    }
    return config;
  }

  Map<String, Object> consumer(long fetchWaitMs) {
    Map<String, Object> config = shared();
    config.put("enable.auto.commit", "false");
    config.put("allow.auto.create.topics", "false");
    config.put("auto.offset.reset", "none");
    config.put("isolation.level", "read_committed");
    config.putIfAbsent("fetch.max.wait.ms", Long.toString(fetchWaitMs));
    config.putIfAbsent("max.poll.records", "10000");
    config.putIfAbsent("fetch.max.bytes", Integer.toString(4 << 20));
    config.putIfAbsent("receive.buffer.bytes", "-1");
    return config;
  }

  Map<String, Object> producer() {
    Map<String, Object> config = shared();
    String timeout = Long.toString(writeTimeout.toMillis());
    config.put("acks", "all");
    config.putIfAbsent("max.block.ms", timeout);
    // So that a write which has failed is not delivered long after.
    if (Stream.of("linger.ms", "request.timeout.ms", "delivery.timeout.ms")
        .noneMatch(config::containsKey)) {
      config.put("request.timeout.ms", timeout);
      config.put("delivery.timeout.ms", timeout);
    }
    config.putIfAbsent("linger.ms", "0");
    return config;
  }

  private Map<String, Object> shared() {
    Map<String, Object> config = new HashMap<>(kafka);
    FOREIGN.forEach(config::remove);
    return config;
  }

  /** The settings may hold passwords. */
  @Override
  public String toString() {
    return topic + " at " + servers();
  }
}

package lastword.compaction.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import lastword.compaction.stored.FormatException;
import lastword.compaction.topic.Cluster;
import lastword.compaction.topic.TopicInfo;
import lastword.compaction.topic.TopicScan;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A view of the catalog topic, for one thread. An entry's key is {@code topic/<name>} and a
 * request's {@code resync/<name>}, a report's {@code status/<connector>}; other keys are left to
 * their own readers. Everything goes to partition 0.
 */
public final class Catalog implements AutoCloseable {
  public static final String DEFAULT_TOPIC = "_lastword.catalog";

  /**
   * A source that changes the entry of a topic in use waits longer than this before it sends rows.
   * So a view holds for every record that arrives this soon after its refresh began. Sources and
   * readers of all releases must agree on it.
   */
  public static final Duration NOTICE = Duration.ofMillis(500);

  private static final Logger LOG = LoggerFactory.getLogger(Catalog.class);
  private static final String ENTRY = "topic/";
  private static final String REQUEST = "resync/";

  private final Cluster cluster;
  private final TopicPartition partition;
  private final Map<String, byte[]> stored = new TreeMap<>();
  private final Map<String, CatalogEntry> parsed = new HashMap<>();
  private final Map<String, byte[]> requests = new HashMap<>();
  private final Map<String, byte[]> reports = new HashMap<>();
  private String topicId = "";
  private long readTo = -1;
  private @Nullable KafkaConsumer<byte[], byte[]> reader;
  private @Nullable KafkaProducer<byte[], byte[]> writer;

  public Catalog(Cluster cluster, String topic) {
    this.cluster = cluster;
    this.partition = new TopicPartition(topic, 0);
  }

  /** The key of a source's heartbeats, which are tombstones that only carry its offset. */
  public static byte[] heartbeatKey(String connector) {
    return ("heartbeat/" + connector).getBytes(UTF_8);
  }

  /** Reads all that was acknowledged before this call. A missing topic is an empty catalog. */
  public void refresh() {
    readTo = -1;
    TopicInfo topic = cluster.describe(List.of(partition.topic())).get(partition.topic());
    if (topic == null || !topic.id().equals(topicId)) {
      stored.clear();
      parsed.clear();
      requests.clear();
      reports.clear();
      closeReader();
    }
    if (topic == null) {
      return;
    }
    topicId = topic.id();
    Map<TopicPartition, Long> end = cluster.endOffsets(List.of(partition));
    if (reader == null) {
      // Entries are never transactional, and a dead source's open heartbeat must not hide them.
      reader = cluster.reader(false);
      TopicScan.fromStart(reader, end, this::apply);
    } else {
      TopicScan.readOn(reader, end, this::apply);
    }
    readTo = end.getOrDefault(partition, -1L);
  }

  public TopicPartition partition() {
    return partition;
  }

  /** Whether the last refresh found the topic. */
  public boolean exists() {
    return readTo >= 0;
  }

  /** Whether a refresh that found this topic and this end offset would read nothing. */
  public boolean hasRead(TopicInfo topic, long end) {
    return topic.id().equals(topicId) && end == readTo;
  }

  private void apply(ConsumerRecord<byte[], byte[]> record) {
    String key = record.key() == null ? "" : new String(record.key(), UTF_8);
    if (key.startsWith(ENTRY)) {
      String topic = key.substring(ENTRY.length());
      parsed.remove(topic);
      stored.compute(topic, (name, before) -> record.value());
    } else if (key.startsWith(REQUEST)) {
      requests.compute(key.substring(REQUEST.length()), (name, before) -> record.value());
    } else if (key.startsWith(SourceReport.PREFIX)) {
      reports.compute(
          key.substring(SourceReport.PREFIX.length()), (name, before) -> record.value());
    }
  }

  /**
   * The entry as of the last refresh; compare its topic id before trusting it. Entries are parsed
   * on demand, so that an unreadable one stops only those who need it.
   */
  public Optional<CatalogEntry> entry(String topic) {
    return Optional.ofNullable(stored.get(topic))
        .map(json -> parsed.computeIfAbsent(topic, name -> CatalogEntry.parse(name, json)));
  }

  /** The entries that this release can read, by topic name. */
  public List<CatalogEntry> entries() {
    List<CatalogEntry> entries = new ArrayList<>();
    for (String topic : stored.keySet()) {
      try {
        entry(topic).ifPresent(entries::add);
      } catch (FormatException e) {
        LOG.warn("{}", e.getMessage());
      }
    }
    return entries;
  }

  /** The request that this entry's source has not yet begun to serve, as of the last refresh. */
  public Optional<ResyncRequest> openRequest(CatalogEntry entry) {
    return Optional.ofNullable(requests.get(entry.topic()))
        .map(json -> ResyncRequest.parse(entry.topic(), json))
        .filter(request -> request.generation() == entry.generation());
  }

  /** What a source last said of itself, as of the last refresh. */
  public Optional<SourceReport> report(String connector) {
    return Optional.ofNullable(reports.get(connector))
        .map(json -> SourceReport.parse(connector, json));
  }

  /** Returns once Kafka has acknowledged the entries and this view shows them. */
  public void put(Collection<CatalogEntry> entries) {
    write(entries.stream().map(entry -> record(ENTRY + entry.topic(), entry.toJson())).toList());
  }

  /** Asks the topic's source for a resync; null withdraws a request that is still open. */
  public void request(String topic, @Nullable ResyncRequest request) {
    write(List.of(record(REQUEST + topic, request == null ? null : request.toJson())));
  }

  private ProducerRecord<byte[], byte[]> record(String key, byte @Nullable [] value) {
    return new ProducerRecord<>(partition.topic(), 0, key.getBytes(UTF_8), value);
  }

  private void write(List<ProducerRecord<byte[], byte[]>> records) {
    if (records.isEmpty()) {
      return;
    }
    if (writer == null) {
      writer = cluster.writer();
    }
    records.stream().map(writer::send).toList().forEach(Cluster::await);
    refresh();
  }

  private void closeReader() {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  @Override
  public void close() {
    if (writer != null) {
      writer.close(Duration.ZERO);
    }
    closeReader();
  }
}

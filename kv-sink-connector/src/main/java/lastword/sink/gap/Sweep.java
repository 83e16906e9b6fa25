package lastword.sink.gap;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import lastword.compaction.topic.LiveKeys;
import lastword.compaction.topic.TopicInfo;
import lastword.compaction.topic.TopicScan;
import lastword.postgres.CrashPoint;
import lastword.sink.config.SinkConfig;
import lastword.sink.shape.Layout;
import lastword.sink.state.Binding;
import lastword.sink.state.Link;
import lastword.sink.state.Offsets;
import lastword.sink.state.Outdated;
import lastword.sink.table.Tables;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.jdbi.v3.core.Handle;

/**
 * Deletes the rows whose keys a topic no longer has. The topic is read once with no lock, then on
 * to its end with its offset rows locked, so that every row in the table comes from a record that
 * was seen.
 */
final class Sweep {
  /** The sweep could delete a live row. The message follows "because". */
  static final class Unsafe extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsafe(String why) {
      super(why, null, false, false);
    }
  }

  private static final long QUICK_PASS_NANOS = Duration.ofMillis(500).toNanos();
  private static final int MAX_PASSES = 10;

  private final SinkConfig config;
  private final Link link;
  private final Watch watch;
  private final Tables tables;

  Sweep(SinkConfig config, Link link, Watch watch, Tables tables) {
    this.config = config;
    this.link = link;
    this.watch = watch;
    this.tables = tables;
  }

  /** Why the topic's table must not be swept, if there is a reason. */
  Optional<String> obstacle(Handle tx, String topic) {
    List<Binding> bindings = Binding.ofTopic(tx, config.connector, topic);
    Watch.Policy policy = watch.policy(topic);
    // A source makes the topic compacted before it loads it.
    if ((policy.expires() || !policy.compacts()) && !watch.isLoading(topic)) {
      return Optional.of(
          "the topic's cleanup.policy is not just compact, so a key may be gone only for its age");
    }
    if (config.onGap == null && !bindings.stream().allMatch(Binding::created)) {
      return Optional.of(
          "it did not create the table, which may have rows from elsewhere (if it has none, set"
              + " on.gap=sweep)");
    }
    if (!config.connect.keepsRecords()) {
      return Optional.of("it cannot reproduce what the transforms do to keys");
    }
    if (config.connect.reproducibleKeyConverter().isEmpty()) {
      return Optional.of(
          "it reads keys itself only where the connector's own key.converter is Connect's"
              + " ByteArrayConverter, StringConverter or JsonConverter");
    }
    return bindings.stream()
        .flatMap(
            binding ->
                Binding.ofTable(tx, binding.relation()).stream()
                    .filter(other -> !other.equals(binding) && !isForerunner(tx, other, binding)))
        .findFirst()
        .map(
            other ->
                "the table is shared with topic %s of connector %s (if that is over, delete its rows from lastword_offsets)"
                    .formatted(other.route().origin(), other.connector()));
  }

  /** Another connector's rows from this very topic are this one's too. */
  private boolean isForerunner(Handle tx, Binding other, Binding binding) {
    TopicInfo topic = watch.topic(binding.route().origin());
    return topic != null
        && other.route().equals(binding.route())
        && new Offsets(config.connector)
            .sharesTopic(tx, other.connector(), topic.name(), topic.id());
  }

  /** Returns how many rows went. */
  long run(String topic) throws SQLException {
    long deleted = 0;
    for (Binding binding : tables.bindings(topic)) {
      Layout layout = tables.current(binding.route());
      deleted += layout == null ? 0 : run(requireNonNull(watch.topic(topic)), layout);
    }
    return deleted;
  }

  private long run(TopicInfo topic, Layout layout) throws SQLException {
    try (KafkaConsumer<byte[], byte[]> reader = watch.cluster().reader(true);
        LiveKeys live = new LiveKeys()) {
      TopicScan.fromStart(reader, watch.cluster().endOffsets(topic.topicPartitions()), live::add);
      return link.transaction(
          Link.Purpose.MAINTAIN,
          tx -> {
            KeptKeys kept = new KeptKeys(tx, layout, config, topic.name());
            kept.addAll(live);
            // The cleaner may drop a record before it is read, for a later one past the end
            // that was asked for. Each pass finds those of the pass before; the last leaves it
            // no time for more.
            long took = Long.MAX_VALUE;
            for (int pass = 0; pass < MAX_PASSES && took > QUICK_PASS_NANOS; pass++) {
              took = readOn(reader, topic, kept);
            }
            new Offsets(config.connector).lockTopic(tx, topic.name());
            readOn(reader, topic, kept);
            readOn(reader, topic, kept);
            if (!topic.equals(watch.cluster().describe(List.of(topic.name())).get(topic.name()))) {
              throw new Outdated();
            }
            obstacle(tx, topic.name())
                .ifPresent(
                    why -> {
                      throw new Unsafe(why);
                    });
            long deleted = kept.deleteOthers();
            CrashPoint.SINK_DURING_SWEEP.pass();
            tables.requireUnchanged(tx, List.of(layout.route));
            return deleted;
          });
    }
  }

  /** Keeps the keys that have got a value since, and returns how long that took. */
  private long readOn(KafkaConsumer<byte[], byte[]> reader, TopicInfo topic, KeptKeys kept)
      throws SQLException {
    long began = System.nanoTime();
    try (LiveKeys later = new LiveKeys()) {
      TopicScan.readOn(reader, watch.cluster().endOffsets(topic.topicPartitions()), later::add);
      kept.addAll(later);
    }
    return System.nanoTime() - began;
  }
}

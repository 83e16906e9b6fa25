package lastword.partitioner;

import org.apache.kafka.common.Cluster;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** One topic's rule and state in one producer. Topics share nothing. */
final class Route {
  final String topic;
  private final Settings settings;
  private final @Nullable String rack;
  private final Turns turns;

  /** At most one of these two is set. With neither, keys are ignored. */
  final @Nullable KeyRule rule;

  final @Nullable Pins pins;

  private volatile @Nullable Layout layout;

  Route(String topic, String rule, Settings settings) {
    boolean roundRobin = rule.equals(TopicRules.ROUND_ROBIN);
    boolean sticky = rule.equals(TopicRules.STICKY);
    this.topic = topic;
    this.settings = settings;
    this.rack = roundRobin ? null : settings.rack;
    this.turns = new Turns(roundRobin ? 1 : settings.stay);
    this.pins = sticky && settings.pin ? new Pins(settings.pinCacheSize) : null;
    if (roundRobin || pins != null) {
      this.rule = null;
    } else {
      this.rule = sticky ? KeyRule.MURMUR2 : KeyRule.named(rule);
    }
  }

  /** Whether the partition follows from the key alone. */
  boolean isFixed(byte @Nullable [] keyBytes) {
    return rule != null && keyBytes != null;
  }

  int choose(@Nullable Object key, byte @Nullable [] keyBytes, Layout now) {
    if (keyBytes != null && rule != null) {
      return rule == KeyRule.MODULO
          ? modulo(key, keyBytes, now.partitions)
          : rule.partition(keyBytes, now.partitions);
    }
    if (keyBytes != null && pins != null) {
      return pins.partition(keyBytes, now);
    }
    return turns.take(now.preferred);
  }

  Layout layout(Cluster cluster) {
    Layout known = layout;
    return known != null && known.isOf(cluster) ? known : refresh(cluster);
  }

  @Nullable Counts counts() {
    Layout known = layout;
    return known == null ? null : known.counts;
  }

  /** Synchronized so that each layout takes over the counts of the one before. */
  private synchronized Layout refresh(Cluster cluster) {
    Layout known = layout;
    if (known == null || !known.isOf(cluster)) {
      known = new Layout(topic, cluster, rack, known);
      layout = known;
    }
    return known;
  }

  int modulo(@Nullable Object key, byte[] keyBytes, int partitions) {
    try {
      return settings.moduloKey.place(key, keyBytes, settings.moduloField, partitions);
    } catch (IllegalArgumentException e) {
      // Not an ApiException: send() would hide that in a future, which many callers never read.
      throw new KafkaException(
          String.format(
              "The modulo rule cannot place a record for topic %s with %s=%s. %s Send a key that"
                  + " holds an id, set %2$s to the key's form (%s), or name the id's JSON field in"
                  + " %s.",
              topic,
              Settings.MODULO_KEY,
              settings.moduloKey.label(),
              e.getMessage(),
              String.join(", ", Labels.of(ModuloKey.values())),
              Settings.MODULO_FIELD));
    }
  }
}

package lastword.partitioner;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/**
 * The partitioners' settings, checked. The producer's map holds its secrets too, so it is not kept,
 * and no value but a refused one of ours is ever shown.
 */
final class Settings {
  static final String ENABLE = "sticky.partitioner.enable";
  static final String MIN_RECORDS = "sticky.partitioner.min.records";
  static final String RACK = "sticky.partitioner.rack";
  static final String KEYS = "sticky.partitioner.keys";
  static final String PIN_CACHE_SIZE = "sticky.partitioner.pin.cache.size";
  static final String MODULO_KEY = "modulo.partitioner.key";
  static final String MODULO_FIELD = "modulo.partitioner.field";
  static final String TOPICS = "topic.partitioners";

  private static final List<String> ALL =
      List.of(ENABLE, MIN_RECORDS, RACK, KEYS, PIN_CACHE_SIZE, MODULO_KEY, MODULO_FIELD, TOPICS);
  private static final List<String> PREFIXES =
      List.of("sticky.partitioner", "modulo.partitioner", "topic.partitioner");

  /** How many keyless records in a row share a partition. */
  final int stay;

  final @Nullable String rack;
  final boolean pin;
  final int pinCacheSize;
  final ModuloKey moduloKey;
  final @Nullable String moduloField;
  final TopicRules topics;

  Settings(Map<String, ?> config) {
    // A map made from Properties may have names that are not strings.
    for (Object name : config.keySet()) {
      refuseIfMisspelt(String.valueOf(name));
    }
    boolean sticky = choice(config, ENABLE, List.of("true", "false")).equals("true");
    int minRecords = positive(config, MIN_RECORDS, 1000);
    stay = sticky ? minRecords : 1;
    rack = text(config, RACK);
    pin = choice(config, KEYS, List.of("hash", "pin")).equals("pin") && sticky;
    pinCacheSize = positive(config, PIN_CACHE_SIZE, 100_000);
    moduloKey = ModuloKey.named(choice(config, MODULO_KEY, Labels.of(ModuloKey.values())));
    moduloField = text(config, MODULO_FIELD);
    if (moduloField != null && moduloKey != ModuloKey.AUTO) {
      throw new ConfigException(
          MODULO_FIELD, moduloField, "It needs " + MODULO_KEY + "=auto. Remove one of the two.");
    }
    topics = new TopicRules(text(config, TOPICS));
  }

  /** Kafka ignores a name that nobody reads, and keys would go to other partitions in silence. */
  private static void refuseIfMisspelt(String name) {
    for (String prefix : PREFIXES) {
      if (name.startsWith(prefix) && !ALL.contains(name)) {
        String known = ALL.stream().filter(ours -> ours.startsWith(prefix)).collect(joining(", "));
        throw new ConfigException("There is no setting " + name + ". Use " + known + ".");
      }
    }
  }

  /** The first choice is the default. */
  private static String choice(Map<String, ?> config, String name, List<String> choices) {
    String given = text(config, name);
    String chosen = given == null ? choices.get(0) : given.toLowerCase(Locale.ROOT);
    if (!choices.contains(chosen)) {
      throw new ConfigException(name, given, "Use one of " + String.join(", ", choices) + ".");
    }
    return chosen;
  }

  private static int positive(Map<String, ?> config, String name, int otherwise) {
    String given = text(config, name);
    if (given == null) {
      return otherwise;
    }
    long value = given.matches("[0-9]{1,18}") ? Long.parseLong(given) : 0;
    if (value < 1 || value > Integer.MAX_VALUE) {
      throw new ConfigException(name, given, "Use an integer from 1 to " + Integer.MAX_VALUE + ".");
    }
    return (int) value;
  }

  /** A blank value, as a template leaves for an unset variable, counts as none. */
  private static @Nullable String text(Map<String, ?> config, String name) {
    Object value = config.get(name);
    if (value instanceof Collection) {
      value = ((Collection<?>) value).stream().map(String::valueOf).collect(joining(","));
    }
    return value == null || value.toString().isBlank() ? null : value.toString().strip();
  }
}

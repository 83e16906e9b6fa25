package lastword.partitioner;

import static java.util.stream.Collectors.toUnmodifiableList;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;

/** The value of {@code topic.partitioners}: which rule each topic gets. */
final class TopicRules {
  static final String STICKY = "sticky";
  static final String ROUND_ROBIN = "round-robin";

  private static final List<String> RULES =
      Stream.concat(Stream.of(STICKY, ROUND_ROBIN), Labels.of(KeyRule.values()).stream())
          .collect(toUnmodifiableList());
  private static final Pattern TOPICS = Pattern.compile("[a-zA-Z0-9._*-]+");

  private final Map<String, String> rules = new LinkedHashMap<>();

  TopicRules(@Nullable String setting) {
    if (setting != null) {
      Arrays.stream(setting.split(",", -1))
          .filter(entry -> !entry.isBlank())
          .forEach(entry -> add(entry.strip()));
    }
  }

  /** A topic's own entry comes first, then the first pattern that matches. */
  String ruleFor(String topic) {
    String own = rules.get(topic);
    if (own != null) {
      return own;
    }
    return rules.entrySet().stream()
        .filter(entry -> entry.getKey().contains("*") && matches(entry.getKey(), topic))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(STICKY);
  }

  private static boolean matches(String pattern, String topic) {
    return topic.matches(pattern.replace(".", "\\.").replaceAll("\\*+", ".*"));
  }

  private void add(String entry) {
    String[] parts = entry.split(":", -1);
    if (parts.length != 2) {
      throw refused(entry, "Write each entry as topic:rule, with commas between entries.");
    }
    String topics = parts[0].strip();
    String rule = parts[1].strip().toLowerCase(Locale.ROOT);
    if (!TOPICS.matcher(topics).matches()) {
      throw refused(entry, "Name a topic with letters, digits, '.', '_' and '-', or * for any.");
    }
    if (!RULES.contains(rule)) {
      throw refused(
          entry,
          rule.equals("pin")
              ? "For pins use the rule sticky, and set " + Settings.KEYS + "=pin."
              : "Use one of the rules " + String.join(", ", RULES) + ".");
    }
    String earlier = rules.putIfAbsent(topics, rule);
    if (earlier != null && !earlier.equals(rule)) {
      throw refused(entry, "An earlier entry gives " + topics + " " + earlier + ". Remove one.");
    }
  }

  private static ConfigException refused(String entry, String fix) {
    return new ConfigException(Settings.TOPICS, entry, fix);
  }
}

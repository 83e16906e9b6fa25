package lastword.sink.config;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import lastword.postgres.Endpoint;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** One connector's settings as typed values. It has no {@code toString}: some are secrets. */
public final class SinkConfig {
  /** What a record's value is. */
  public enum ValueFormat {
    ROW,
    RAW,
    DEBEZIUM
  }

  /** What to do where deletes may have been missed. */
  public enum GapPolicy {
    SWEEP,
    FAIL,
    CONTINUE
  }

  public final String connector;
  public final Endpoint endpoint;

  /** Empty if the sink may not ask Kafka anything. */
  public final Map<String, Object> kafka;

  public final String catalogTopic;
  public final TableFormat tableFormat;
  public final List<String> keyColumns;
  public final ValueFormat valueFormat;
  public final boolean parseJsonStrings;
  public final boolean autoCreate;
  public final @Nullable GapPolicy onGap;
  public final ConnectSettings connect;
  private final @Nullable Boolean autoEvolve;
  private final Set<String> included;
  private final Set<String> excluded;

  /** Throws a ConfigException for a bad setting. */
  public SinkConfig(Map<String, String> given) {
    Map<String, String> raw = withoutNulls(given);
    AbstractConfig parsed = new AbstractConfig(Settings.definition(), raw, false);
    Password password = parsed.getPassword(Settings.PASSWORD);
    connector = raw.getOrDefault("name", "");
    endpoint =
        Endpoint.of(
            parsed.getPassword(Settings.URL).value(),
            parsed.getString(Settings.USER),
            password == null ? null : password.value());
    String servers = parsed.getString(Settings.KAFKA);
    kafka =
        servers == null || servers.isEmpty()
            ? Map.of()
            : new HashMap<>(parsed.originalsWithPrefix("kafka."));
    catalogTopic = parsed.getString(Settings.CATALOG);
    tableFormat = TableFormat.parse(parsed.getString(Settings.TABLE_FORMAT));
    keyColumns = parsed.getList(Settings.KEY_COLUMNS).stream().distinct().toList();
    valueFormat = ValueFormat.valueOf(upper(parsed.getString(Settings.VALUE_FORMAT)));
    parseJsonStrings = parsed.getString(Settings.JSON_STRINGS).equalsIgnoreCase("parse");
    autoCreate = parsed.getBoolean(Settings.AUTO_CREATE);
    autoEvolve = parsed.getBoolean(Settings.AUTO_EVOLVE);
    String policy = parsed.getString(Settings.ON_GAP);
    onGap = policy == null ? null : GapPolicy.valueOf(upper(policy));
    connect = new ConnectSettings(raw);
    included = names(parsed.getList(Settings.FIELDS_INCLUDE));
    excluded = names(parsed.getList(Settings.FIELDS_EXCLUDE));
  }

  /** Connect passes a JSON null on. It counts as a setting that is not given. */
  public static Map<String, String> withoutNulls(Map<String, String> settings) {
    Map<String, String> given = new HashMap<>(settings);
    given.values().removeIf(Objects::isNull);
    return given;
  }

  /** Whether a field that is not part of the key is written. */
  public boolean takes(String field) {
    return (included.isEmpty() || included.contains(field)) && !excluded.contains(field);
  }

  public boolean evolves(boolean createdBySink) {
    return autoEvolve == null ? createdBySink : autoEvolve;
  }

  private static Set<String> names(List<String> list) {
    // Fields find their columns in any case, so an exclusion must find its field in any case too.
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(list);
    return names;
  }

  private static String upper(String text) {
    return text.toUpperCase(Locale.ROOT);
  }
}

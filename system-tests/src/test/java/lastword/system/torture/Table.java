package lastword.system.torture;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The tables of workload/torture.sql. */
@SuppressWarnings("ImmutableEnumChecker") // Its list is from List.of.
enum Table {
  PULSE(false, "id"),
  LEDGER(false, "id"),
  ACCOUNTS(true, "id"),
  DOCUMENTS(false, "id"),
  SCRATCH(true, "region", "id"),
  SHIFTING(false, "id"),
  PARTED(true, "id");

  /** Shorter than many an outage, so that the sink and the cache do miss deletes. */
  static final Duration BRIEF = Duration.ofSeconds(15);

  final List<String> key;
  private final boolean keepsTombstonesBriefly;

  Table(boolean keepsTombstonesBriefly, String... key) {
    this.keepsTombstonesBriefly = keepsTombstonesBriefly;
    this.key = List.of(key);
  }

  String sql() {
    return name().toLowerCase(Locale.ROOT);
  }

  String topic() {
    return "postgres.public." + sql();
  }

  Map<String, String> topicConfig() {
    Duration retention = keepsTombstonesBriefly ? BRIEF : Duration.ofDays(1);
    return Map.of(
        "cleanup.policy", "compact",
        "segment.ms", "5000",
        "segment.index.bytes", "65536",
        "min.cleanable.dirty.ratio", "0.05",
        "delete.retention.ms", String.valueOf(retention.toMillis()));
  }
}

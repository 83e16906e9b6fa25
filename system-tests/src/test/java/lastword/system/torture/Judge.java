package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import lastword.local.connect.ConnectException;
import lastword.local.connect.ConnectorStatus;
import lastword.local.connect.Json;
import lastword.system.harness.Database;
import lastword.system.harness.Waits;
import org.awaitility.Awaitility;

/** Compares tables, topics, copies and caches by plain SQL and a plain consumer. */
final class Judge {
  /** A worker that has lost its task may report a failure just before the new owner reports. */
  private static final Duration FAILED_FOR_GOOD = Duration.ofSeconds(45);

  private final Mirror mirror;
  private Instant lastSound = Instant.now();

  Judge(Mirror mirror) {
    this.mirror = mirror;
  }

  /** With the writers stopped: waits until the source has nothing left to do and all is equal. */
  void awaitEqual() {
    mirror.origin().execute("update pulse set at = now()");
    String written = mirror.origin().value("select pg_current_wal_lsn()");
    lastSound = Instant.now();
    Awaitility.await()
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofSeconds(1))
        .atMost(Waits.LIMIT.multipliedBy(2))
        .ignoreExceptionsMatching(
            e -> e instanceof ConnectException || e instanceof Database.SqlFailure)
        .untilAsserted(
            () -> {
              requireRunning();
              requireSettled(written);
              assertThat(Stream.of(Table.values()).flatMap(this::differences).toList()).isEmpty();
              requireSettled(written);
            });
  }

  /** Waits until the cleaner has been through most of a topic whose one key is always written. */
  void awaitCompacted() {
    Waits.until(
        () -> {
          var left = mirror.topics.records(Table.PULSE.topic());
          assertThat(left.get(0).offset()).isGreaterThan(left.get(left.size() - 1).offset() / 2);
        });
  }

  /** How often the source has begun to read the table. */
  String generation(Table table) {
    return Json.parse(storedTables()).get(table.topic()).get("generation").toString();
  }

  private String storedTables() {
    return mirror.stack.connect().offsets(Mirror.SOURCE).stream()
        .map(offset -> offset.get("offset").get("tables").text())
        .findFirst()
        .orElse("{}");
  }

  void requireRunning() {
    List<ConnectorStatus> all = new ArrayList<>();
    for (String connector : List.of(Mirror.SOURCE, Mirror.SINK)) {
      mirror.stack.connect().status(connector).ifPresent(all::add);
    }
    List<String> failures = all.stream().flatMap(status -> status.failure().stream()).toList();
    if (failures.isEmpty()) {
      lastSound = Instant.now();
    } else if (Instant.now().isAfter(lastSound.plus(FAILED_FOR_GOOD))) {
      throw new IllegalStateException("A task needs an operator: " + failures);
    }
    assertThat(all).hasSize(2).allMatch(status -> status.allAre("RUNNING"), "running");
  }

  private void requireSettled(String written) {
    String passed =
        "select slot_name from pg_replication_slots where confirmed_flush_lsn >= ?::pg_lsn";
    assertThat(mirror.origin().column(passed, written)).as("slots past %s", written).hasSize(1);
    assertThat(storedTables()).doesNotContain("\"backfill\"", "\"sweep\"");
  }

  /** Each step against the one before it, which says where a loss happened. */
  private Stream<String> differences(Table table) {
    Map<String, String> topic = normal(mirror.topics.lastValues(table.topic()));
    List<String> found = new ArrayList<>();
    compare(table + "'s topic", rows(mirror.origin(), table), topic).ifPresent(found::add);
    compare(table + "'s copy", topic, rows(mirror.copy(), table)).ifPresent(found::add);
    if (mirror.caches.containsKey(table)) {
      Map<String, String> cached = new HashMap<>();
      mirror.caches.get(table).forEach(cached::put);
      compare(table + "'s cache", topic, normal(cached)).ifPresent(found::add);
    }
    return found.stream();
  }

  private Map<String, String> rows(Database database, Table table) {
    return normal(database.json(table.sql(), table.key.toArray(String[]::new)));
  }

  /** A missing field equals null, and neither the fields' order nor a number's scale counts. */
  private Map<String, String> normal(Map<String, String> values) {
    String sql =
        """
        select k, (select jsonb_object_agg(key, case when value #>> '{}' ~ '^[0-9]{1,15}([.][0-9]+)?$'
                     then to_jsonb(trim_scale((value #>> '{}')::numeric)) else value end)
                   from jsonb_each(jsonb_strip_nulls(v::jsonb)))
        from unnest(?::text[], ?::text[]) u(k, v)
        """;
    Map<String, String> normal = new HashMap<>();
    mirror
        .origin()
        .rows(sql, values.keySet().toArray(String[]::new), values.values().toArray(String[]::new))
        .forEach(row -> normal.put(row.get(0), row.get(1)));
    return normal;
  }

  private static Optional<String> compare(
      String what, Map<String, String> rows, Map<String, String> found) {
    Set<String> keys = new TreeSet<>(rows.keySet());
    keys.addAll(found.keySet());
    keys.removeIf(key -> Objects.equals(rows.get(key), found.get(key)));
    List<String> some =
        keys.stream()
            .limit(3)
            .map(key -> "%s is %.120s, not %.120s".formatted(key, found.get(key), rows.get(key)))
            .toList();
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of("%s differs in %d keys: %s".formatted(what, keys.size(), some));
  }
}

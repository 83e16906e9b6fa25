package lastword.system.locked;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import lastword.local.connect.ConnectClient;
import lastword.local.connect.ConnectorStatus;
import lastword.system.harness.Beans;
import lastword.system.harness.Database;
import lastword.system.harness.Waits;

/** The manual's example: both connectors, and the places where they could let something show. */
final class Mirror {
  static final String TOPIC = "shop.public.customers";

  private static final String ROWS =
      "select email, md5(name), age from customers order by email collate \"C\"";

  final Database shop;
  final Database warehouse;

  private final Site site;
  private final ConnectClient connect;

  Mirror(Site site) {
    this.site = site;
    shop = site.postgres.shop;
    warehouse = site.postgres.warehouse;
    connect = site.worker.client();
  }

  void deploy() {
    shop.execute(
        """
        create role app;
        create table customers (email text primary key, name text, age int, card text);
        alter table customers owner to app, replica identity full;
        insert into customers select '%1$s' || n, '%1$s name ' || n, n, '%2$s' from generate_series(1, 20) n
        """
            .formatted(Leaks.ROW, Leaks.EXCLUDED));
    site.postgres.grant(shop, "source", site.manual.blocks("The source").get(0));
    site.postgres.grant(warehouse, "sink", site.manual.blocks("The sink").get(0));
    warehouse.execute(
        """
        create table notes (
          email text primary key, name text, age int check (age < 200), born date, words tsvector);
        grant select, insert, update, delete on notes to sink
        """);
    site.topics.createCompacted("shop.public.notes", 1);
    connect.put("shop-source", source());
    Waits.until(() -> assertThat(site.topics.lastValues(TOPIC)).hasSize(20));
    connect.put("shop-sink", sink());
    awaitEqual();
  }

  Map<String, String> source() {
    Map<String, String> config = site.connector("source", "lastword.source.CdcSourceConnector");
    config.put("connection.url", site.secret("source.url"));
    config.put("tables", "customers");
    config.put("columns.exclude", "public.customers.card");
    config.put("publication.name", "mirrored");
    config.put("exactly.once.support", "required");
    return config;
  }

  Map<String, String> sink() {
    Map<String, String> config = site.connector("sink", "lastword.sink.KvSinkConnector");
    config.put(
        "connection.url", site.postgres.url("sink:" + site.secret("sink.password"), warehouse));
    config.put("topics", TOPIC + ",shop.public.notes");
    config.put("on.gap", "sweep");
    config.put("consumer.override.isolation.level", "read_committed");
    config.put("errors.tolerance", "all");
    config.put("errors.log.enable", "true");
    config.put("errors.deadletterqueue.topic.name", "dead-letters");
    config.put("errors.deadletterqueue.topic.replication.factor", "1");
    return config;
  }

  /** The errors that the worker finds. */
  String validate(Map<String, String> config) {
    return connect.validate(config).toString();
  }

  void raiseLimitWithPasswordsTypedIn() {
    Map<String, String> config = source();
    config.put("producer.override.max.request.size", "4000000");
    config.put("connection.url", site.postgres.urlWithPassword("source", shop));
    config.put("connection.password", Leaks.password("source"));
    site.kafka.client("source").forEach((name, value) -> config.put("kafka." + name, value));
    connect.put("shop-source", config);
  }

  /** The sink then finds its table filled by another, which on.gap=sweep makes it sweep. */
  void resetSink() {
    connect.stop("shop-sink");
    Waits.until(() -> assertThat(connect.status("shop-sink").orElseThrow().tasks()).isEmpty());
    connect.resetOffsets("shop-sink");
    warehouse.execute("delete from lastword_offsets");
    connect.resume("shop-sink");
  }

  void awaitEqual() {
    Waits.until(
        () ->
            assertThat(warehouse.rows(ROWS))
                .as("the copy; see %s", site.worker.log())
                .isEqualTo(shop.rows(ROWS)));
  }

  void awaitLogged(String text) {
    Waits.until(() -> assertThat(Leaks.file(site.worker.log()).contains(text)).as(text).isTrue());
  }

  void awaitDeadLetters(int count) {
    Waits.until(() -> assertThat(site.topics.records("dead-letters")).hasSize(count));
  }

  String awaitFailure(String connector) {
    Waits.until(
        () -> assertThat(connect.status(connector).flatMap(ConnectorStatus::failure)).isPresent());
    return connect.status(connector).flatMap(ConnectorStatus::failure).orElseThrow();
  }

  void assertNothingShows() throws IOException {
    Leaks.none("the worker's log", Leaks.file(site.worker.log()));
    Leaks.none("the process list", Leaks.processList());
    assertThat(Leaks.none("the metrics", Beans.ask(site.worker, Leaks::metrics)))
        .contains("WalHeldBytes");
    for (String topic : List.of("_lastword.catalog", "_connect.status")) {
      Leaks.none(topic, Leaks.topic(site.topics, topic));
    }
    for (String topic : List.of(TOPIC, "_connect.offset")) {
      Leaks.noSecret(topic, Leaks.topic(site.topics, topic));
    }
  }
}

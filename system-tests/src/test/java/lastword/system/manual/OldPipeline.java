package lastword.system.manual;

import java.util.HashMap;
import java.util.Map;
import lastword.local.LocalPostgres;
import lastword.local.LocalWorker;
import lastword.system.harness.Build;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;

/** What docs/moving.md starts from: Debezium's connectors, under the names that the page uses. */
final class OldPipeline {
  private static final String JSON = "org.apache.kafka.connect.json.JsonConverter";
  private static final String ORDERS =
      "create table orders (id bigint primary key, customer text, total numeric(12,2), attrs jsonb,"
          + " at timestamptz)";

  final LocalWorker worker;
  final Database from;
  final Database to;
  final Connector debezium;
  final Connector flat;

  OldPipeline(Rig rig) {
    LocalPostgres postgres = rig.privatePostgres(Map.of());
    to = rig.database(postgres);
    to.execute(ORDERS, "create database shop");
    from = to.cluster().database("shop");
    from.execute(
        ORDERS,
        "create table users (id int primary key, name text, active boolean)",
        "create sequence ids");
    for (int round = 0; round < 10; round++) {
      write();
    }

    String plugins = Build.CHECKOUT.resolve("system-tests/target/plugins").toString();
    worker =
        rig.privateWorker(
            Map.of("plugin.path", plugins, "key.converter", JSON, "value.converter", JSON));
    rig.topics().create("dbz.public.orders", 2, Map.of());
    rig.topics().createCompacted("flat.public.users", 3);
    debezium = rig.deploy(worker, source("debezium", "dbz", "orders"));
    flat = rig.deploy(worker, flattened(source("flat", "flat", "users")));
    rig.deploy(worker, sink());
  }

  /** Inserts, updates and deletes in both tables. */
  void write() {
    from.execute(
        """
        insert into orders select nextval('ids'), 'Zoë', random() * 100, '{"items": [1]}', now() from generate_series(1, 5);
        update orders set total = total + 1, attrs = null where id in (select id from orders order by random() limit 3);
        delete from orders where id in (select id from orders order by random() limit 3);
        insert into users select nextval('ids'), 'Zoë', true from generate_series(1, 3);
        update users set active = not active where id = (select id from users order by random() limit 1);
        delete from users where id in (select id from users order by random() limit 2)
        """);
  }

  private Map<String, String> source(String name, String prefix, String table) {
    Map<String, String> config = new HashMap<>();
    config.put("name", name);
    config.put("connector.class", "io.debezium.connector.postgresql.PostgresConnector");
    config.put("plugin.name", "pgoutput");
    config.put("slot.name", name);
    config.put("publication.name", prefix + "_publication");
    config.put("topic.prefix", prefix);
    config.put("table.include.list", "public." + table);
    config.put("database.hostname", from.cluster().host());
    config.put("database.port", "" + from.cluster().port());
    config.put("database.dbname", from.name());
    config.put("database.user", from.cluster().user());
    config.put("database.password", from.cluster().password());
    return config;
  }

  private static Map<String, String> flattened(Map<String, String> config) {
    config.put("transforms", "flat");
    config.put("transforms.flat.type", "io.debezium.transforms.ExtractNewRecordState");
    config.put("transforms.flat.delete.tombstone.handling.mode", "delete-to-tombstone");
    for (String part : new String[] {"key", "value"}) {
      config.put(part + ".converter", JSON);
      config.put(part + ".converter.schemas.enable", "false");
    }
    return config;
  }

  private Map<String, String> sink() {
    return Map.of(
        "name", "jdbc-sink",
        "connector.class", "io.debezium.connector.jdbc.JdbcSinkConnector",
        "topics", "dbz.public.orders",
        "collection.name.format", "orders",
        "connection.url", to.jdbcUrl(),
        "connection.username", to.cluster().user(),
        "connection.password", to.cluster().password(),
        "insert.mode", "upsert",
        "delete.enabled", "true",
        "primary.key.mode", "record_key");
  }
}

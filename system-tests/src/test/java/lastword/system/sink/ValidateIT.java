package lastword.system.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.local.Ports;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Connect's validate names the cause and the fix, on the setting at fault. */
class ValidateIT {
  @RegisterExtension final Rig rig = new Rig();

  private Map<String, List<String>> errors(Database db, String... settings) {
    Map<String, String> config = new Sink(rig, db).with("topics", "t").with(settings).config;
    config.values().removeIf(String::isEmpty);
    return rig.worker().client().validate(config);
  }

  @Test
  void eachBadSettingGetsALineOfItsOwn() {
    Database db = rig.database();
    String role = rig.name("reader");
    db.execute(
        "create role "
            + role
            + " login password 'hunter2'; revoke create on schema public from public");
    String[][] cases = {
      {
        "connection.url",
        "postgres://u:hunter2@127.0.0.1:" + Ports.free() + "/db",
        "Cannot reach Postgres"
      },
      {"connection.url", "mysql://u:hunter2@127.0.0.1/db", "postgres://"},
      {"connection.url", db.jdbcUrl() + "_missing", "has no database"},
      {"connection.password", "hunter2", "refused the password"},
      {"kafka.bootstrap.servers", "", "on.gap=continue"},
      {"table.name.format", "${database}.${table}", "${schema}"},
      {"on.gap", "ignore", "sweep"},
      {"value.format", "avro", "debezium"},
      {"pk.mode", "record_value", "ValueToKey"},
      {"pk.fields", "id", "key.columns"},
      {"insert.mode", "insert", "always upserts"},
      {"delete.enabled", "false", "always deletes"},
      {"fields.whitelist", "a", "fields.include"},
      {"field.exclude", "a", "fields.exclude"},
      {"consumer.override.auto.offset.reset", "latest", "would skip records"},
    };
    for (String[] bad : cases) {
      Map<String, List<String>> errors = errors(db, bad[0], bad[1]);
      assertThat(errors).as(bad[0]).containsOnlyKeys(bad[0]);
      assertThat(errors.get(bad[0]))
          .singleElement()
          .asString()
          .contains(bad[2])
          .doesNotContain("hunter2", "\n", "Exception");
    }
    assertThat(errors(db, "connection.user", role, "connection.password", "hunter2").toString())
        .contains("grant usage, create on schema public to " + role);
    assertThat(errors(db, "errors.tolerance", "all", "value.converter", Sink.JSON))
        .containsOnlyKeys("errors.tolerance");
  }

  @Test
  void aJsonNullIsAnAbsentSetting() {
    Sink sink = new Sink(rig).with("topics", "t", "value.format", null);
    Map<String, String> noUrl = new HashMap<>(sink.config);
    noUrl.put("connection.url", null);
    assertThat(rig.worker().client().validate(noUrl).get("connection.url")).isNotEmpty();
    // Some workers refuse a null themselves.
    assertThat(rig.worker().client().validate(sink.config).keySet()).isSubsetOf("value.format");
  }

  @Test
  void anotherSinksSettingsPassWhereTheyAskForTheSame() {
    Database db = rig.database();
    assertThat(
            errors(
                db,
                "pk.mode",
                "record_key",
                "primary.key.mode",
                "record_key",
                "insert.mode",
                "UPSERT",
                "delete.enabled",
                "true",
                "schema.evolution",
                "basic",
                "batch.size",
                "3000",
                "db.timezone",
                "UTC"))
        .isEmpty();
    assertThat(db.column("select relname from pg_class where relname like 'lastword%'")).isEmpty();
  }
}

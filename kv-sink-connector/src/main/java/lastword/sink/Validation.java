package lastword.sink;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.topic.KafkaFailures;
import lastword.postgres.Failures;
import lastword.sink.config.ConnectSettings;
import lastword.sink.config.Settings;
import lastword.sink.config.SinkConfig;
import lastword.sink.state.Link;
import org.apache.kafka.common.config.Config;
import org.apache.kafka.common.config.ConfigValue;

/** Tries a config against the real servers, changes nothing, and puts each error on its own key. */
final class Validation {
  private static final String MAY_WRITE =
      """
      select case
        when current_setting('transaction_read_only')::boolean then 'The database is read-only. Point the URL at the primary.'
        when to_regclass('lastword_offsets') is not null then case
          when not (select bool_and(has_table_privilege('lastword_offsets', p)) from unnest('{select,insert,update,delete}'::text[]) p)
          then format('Role %I may not write the sink''s offsets. Run: grant select, insert, update, delete on lastword_offsets to %I;',
            current_user, current_user) end
        when not coalesce(has_schema_privilege(current_schema, 'create'), false)
          then format('Role %I may not create the table lastword_offsets. Run: grant usage, create on schema %I to %I;',
            current_user, coalesce(current_schema, 'public'), current_user)
      end
      """;

  private final Map<String, ConfigValue> values;

  private Validation(Map<String, String> settings) {
    values = new LinkedHashMap<>(Settings.definition().validateAll(settings));
  }

  static Config of(Map<String, String> proposed) {
    Map<String, String> settings = SinkConfig.withoutNulls(proposed);
    Validation validation = new Validation(settings);
    boolean parses =
        validation.values.values().stream().allMatch(value -> value.errorMessages().isEmpty());
    new ConnectSettings(settings).objections().forEach(validation::reject);
    if (parses) {
      SinkConfig config = new SinkConfig(settings);
      validation.checkDatabase(config, settings.get(Settings.PASSWORD) != null);
      if (!config.kafka.isEmpty()) {
        KafkaFailures.probe(config.kafka)
            .ifPresent(problem -> validation.reject(Settings.KAFKA, problem));
      }
    }
    return new Config(List.copyOf(validation.values.values()));
  }

  private void checkDatabase(SinkConfig config, boolean ownPassword) {
    try (Link link = new Link(config.endpoint)) {
      link.transaction(
              Link.Purpose.WRITE, tx -> tx.createQuery(MAY_WRITE).mapTo(String.class).findOne())
          .ifPresent(problem -> reject(Settings.URL, problem));
    } catch (SQLException e) {
      reject(
          ownPassword && Failures.state(e).equals("28P01") ? Settings.PASSWORD : Settings.URL,
          Failures.explain(config.endpoint, e));
    }
  }

  private void reject(String setting, String message) {
    values.computeIfAbsent(setting, ConfigValue::new).addErrorMessage(message);
  }
}

package lastword.system.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lastword.system.harness.Plugin;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The manual's tables of settings are the ConfigDefs. -Dlastword.writeDocs writes them anew. */
class SettingTablesIT {
  private static final String HEADER = "| setting | default | meaning |\n|---|---|---|\n";
  private static final Pattern TABLE = Pattern.compile(Pattern.quote(HEADER) + "(\\|.*\\n)*");

  @ParameterizedTest
  @CsvSource({"cdc-source-connector, docs/source.md", "kv-sink-connector, docs/sink.md"})
  void theTableIsTheConfigDef(String module, String path) throws Exception {
    String table;
    try (Plugin plugin = Plugin.of(module)) {
      table =
          plugin.connector().config().configKeys().values().stream()
              .map(SettingTablesIT::row)
              .collect(joining("", HEADER, ""));
    }
    if (Boolean.getBoolean("lastword.writeDocs")) {
      Page page = Page.read(path);
      Files.writeString(
          page.file(), TABLE.matcher(page.text()).replaceFirst(Matcher.quoteReplacement(table)));
    }

    assertThat(TABLE.matcher(Page.read(path).text()).results().map(found -> found.group()))
        .as("the settings in %s; run this test with -Dlastword.writeDocs to update them", path)
        .containsExactly(table);
  }

  private static String row(ConfigDef.ConfigKey key) {
    String shown = "required";
    if (key.hasDefault()) {
      String value = ConfigDef.convertToString(key.defaultValue, key.type);
      shown = value == null || value.isEmpty() ? "" : "`" + value + "`";
    }
    return "| `%s` | %s | %s |\n".formatted(key.name, shown, key.documentation.replace("|", "\\|"));
  }
}

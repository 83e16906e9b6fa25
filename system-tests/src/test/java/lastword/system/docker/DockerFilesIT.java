package lastword.system.docker;

import static lastword.system.docker.Sources.DOCKER;
import static lastword.system.docker.Sources.strings;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import lastword.local.connect.Json;
import lastword.system.harness.Processes;
import lastword.system.harness.Programs;
import org.junit.jupiter.api.Test;

/** What can be checked without starting anything. */
class DockerFilesIT {
  private static final Map<String, Json> SERVICES =
      Sources.tree("compose.yaml").get("services").fields();

  @Test
  void composeAcceptsItsFile() throws Exception {
    String file = DOCKER.resolve("compose.yaml").toString();
    assertThat(
            Processes.run(
                    Programs.require("docker-compose"),
                    "-f",
                    file,
                    "--profile",
                    "monitoring",
                    "config",
                    "--services")
                .lines())
        .containsExactlyInAnyOrderElementsOf(SERVICES.keySet());
  }

  @Test
  void portsAreOnLoopbackMountsExistAndWhatIsAwaitedHasAHealthCheck() {
    assertThat(all("ports")).isNotEmpty().allMatch(port -> port.startsWith("127.0.0.1:"));
    assertThat(all("volumes"))
        .filteredOn(volume -> volume.startsWith("."))
        .isNotEmpty()
        .allSatisfy(mount -> assertThat(DOCKER.resolve(mount.split(":", 2)[0])).exists());
    assertThat(
            SERVICES.values().stream()
                .flatMap(service -> service.get("depends_on").fields().keySet().stream()))
        .containsOnly("kafka", "connect", "shop", "copy")
        .noneMatch(name -> SERVICES.get(name).get("healthcheck").get("test").isNull());
    assertThat(SERVICES.get("shop").get("command").text()).contains("wal_level=logical");
  }

  @Test
  void theImagesHaveTheKafkaThatTheTestsRun() {
    String image =
        "apache/kafka:"
            + Sources.text("../pom.xml").replaceFirst("(?s).*<kafka.version>(.*?)<.*", "$1");
    assertThat(SERVICES.get("kafka").get("image").text()).isEqualTo(image);
    assertThat(Sources.text("Dockerfile")).contains("=" + image + "\n");
  }

  @Test
  void whatTheDockerfilesCopyIsBuilt() {
    String both = Sources.text("Dockerfile") + Sources.text("strimzi/Dockerfile");
    assertThat(Pattern.compile("(?m)^COPY (\\S+)").matcher(both).results())
        .hasSize(2)
        .allSatisfy(copy -> assertThat(DOCKER.resolve(copy.group(1))).isNotEmptyDirectory());
  }

  @Test
  void strimziRunsTheSameConnectorsOnTheSameWorkerSettings() {
    List<Json> resources = Sources.documents("strimzi/lastword.yaml");
    Json worker = resources.get(0).get("spec");
    strings(worker.get("config"))
        .forEach(
            (name, value) ->
                assertThat(Sources.text("worker.properties").lines()).contains(name + "=" + value));
    assertThat(worker.get("template").get("connectContainer").get("env").items())
        .extracting(variable -> variable.get("name").text())
        .containsExactlyInAnyOrderElementsOf(
            SERVICES.get("connect").get("environment").fields().keySet());

    assertThat(resources.subList(1, resources.size()))
        .hasSize(2)
        .allSatisfy(
            connector -> {
              Map<String, String> config = strings(connector.get("spec").get("config"));
              config.put("connector.class", connector.get("spec").get("class").text());
              String name = connector.get("metadata").get("name").text();
              assertThat(config).isEqualTo(strings(Sources.tree("connectors/" + name + ".json")));
            });
  }

  @Test
  void eachAlertFiresInAUnitTestAndHasItsAdvice() throws Exception {
    String promtool = Programs.require("promtool");
    Processes.run(
        promtool, "check", "config", DOCKER.resolve("monitoring/prometheus.yaml").toString());
    Processes.run(
        promtool, "test", "rules", DOCKER.resolve("monitoring/alerts.test.yaml").toString());

    List<String> alerts = Scrape.alerts().stream().map(rule -> rule.get("alert").text()).toList();
    assertThat(
            Sources.tree("monitoring/alerts.test.yaml").get("tests").items().stream()
                .flatMap(test -> test.get("alert_rule_test").items().stream())
                .filter(check -> !check.get("exp_alerts").items().isEmpty())
                .map(check -> check.get("alertname").text()))
        .hasSameElementsAs(alerts);
    assertThat(Sources.text("../docs/monitoring.md"))
        .contains(alerts.stream().map(alert -> "| `" + alert + "` |").toList());
  }

  private static List<String> all(String field) {
    return SERVICES.values().stream()
        .flatMap(service -> service.get(field).items().stream())
        .map(Json::text)
        .toList();
  }
}

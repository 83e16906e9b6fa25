package lastword.system.docker;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lastword.local.Ports;
import lastword.local.connect.Json;
import lastword.system.harness.Processes;
import lastword.system.harness.Programs;
import org.yaml.snakeyaml.Yaml;

/** What real exporters answered, and what Prometheus would make of it if it stayed so. */
record Scrape(List<String> samples) {
  static Scrape of(int... ports) throws IOException {
    List<String> samples = new ArrayList<>();
    for (int port : ports) {
      try (InputStream page =
          URI.create("http://" + Ports.HOST + ":" + port + "/metrics").toURL().openStream()) {
        new String(page.readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> line.matches("(lastword|kafka)_.*"))
            .forEach(samples::add);
      }
    }
    return new Scrape(samples);
  }

  static List<Json> alerts() {
    return Sources.tree("monitoring/alerts.yaml").get("groups").items().get(0).get("rules").items();
  }

  /** The dashboard's queries, with Grafana's variables filled in. */
  static List<String> panels() {
    return Sources.tree("monitoring/dashboard.json").get("panels").items().stream()
        .flatMap(panel -> panel.get("targets").items().stream())
        .map(target -> target.get("expr").text())
        .map(query -> query.replace("$connector", ".*").replace("$__rate_interval", "5m"))
        .toList();
  }

  List<String> names() {
    return samples.stream().map(sample -> sample.replaceFirst("[{ ].*", "")).toList();
  }

  /** Has promtool check that each query finds something, and that just these alerts fire. */
  void assertAfter(
      String time, Path folder, List<String> queries, Map<String, String> connectorByAlert)
      throws IOException, InterruptedException {
    List<Object> checks = new ArrayList<>();
    queries.forEach(query -> checks.add(check("group(" + query + ")", time, List.of("{}"))));
    checks.add(
        check(
            "group by (alertname, connector) (ALERTS{alertstate='firing'})",
            time,
            connectorByAlert.entrySet().stream()
                .map(
                    alert ->
                        "{alertname='%s', connector='%s'}"
                            .formatted(alert.getKey(), alert.getValue()))
                .toList()));
    List<Map<String, String>> series =
        samples.stream()
            .map(
                sample -> {
                  int space = sample.lastIndexOf(' ');
                  return Map.of(
                      "series",
                      sample.substring(0, space),
                      "values",
                      sample.substring(space + 1) + "+0x90");
                })
            .toList();

    Path file = Files.createDirectories(folder).resolve("scrape.test.yaml");
    Files.writeString(
        file,
        new Yaml()
            .dump(
                Map.of(
                    "rule_files",
                    List.of(Sources.DOCKER.resolve("monitoring/alerts.yaml").toString()),
                    "tests",
                    List.of(
                        Map.of(
                            "interval",
                            "1m",
                            "input_series",
                            series,
                            "promql_expr_test",
                            checks)))));
    Processes.run(Programs.require("promtool"), "test", "rules", file.toString());
  }

  private static Map<String, Object> check(String query, String time, List<String> labels) {
    List<?> expected = labels.stream().map(each -> Map.of("labels", each, "value", 1)).toList();
    return Map.of("expr", query, "eval_time", time, "exp_samples", expected);
  }
}

package lastword.local.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One worker's REST API. Calls throw {@link ConnectException}. */
public final class ConnectClient {
  private static final Duration PROBE = Duration.ofSeconds(10);

  private final Rest rest;

  public ConnectClient(URI url) {
    rest = new Rest(url);
  }

  /** The address, without any password. */
  public URI url() {
    return rest.url();
  }

  /** Whether the worker has started and, if it is new enough to say (3.9), joined its group. */
  public boolean isHealthy() {
    // A worker that is starting also answers 404, but to everything.
    return probe("/connectors") == 200 && List.of(200, 404).contains(probe("/health"));
  }

  public String kafkaClusterId() {
    return rest.callOnce("GET", "/", "", PROBE).get("kafka_cluster_id").text();
  }

  /** The class names of the installed connectors. */
  public List<String> plugins() {
    return get("/connector-plugins").items().stream().map(p -> p.get("class").text()).toList();
  }

  public List<String> connectors() {
    return get("/connectors").items().stream().map(Json::text).toList();
  }

  /** The errors in a connector's config, by setting. */
  public Map<String, List<String>> validate(Map<String, String> config) {
    String path = "/connector-plugins/" + config.get("connector.class") + "/config/validate";
    Map<String, List<String>> errors = new LinkedHashMap<>();
    for (Json setting : rest.call("PUT", path, Json.write(config)).get("configs").items()) {
      Json value = setting.get("value");
      List<String> messages = value.get("errors").items().stream().map(Json::text).toList();
      if (!messages.isEmpty()) {
        errors.put(value.get("name").text(), messages);
      }
    }
    return errors;
  }

  /** Creates the connector or changes its config. */
  public void put(String name, Map<String, String> config) {
    rest.call("PUT", path(name) + "/config", Json.write(config));
  }

  /** Empty until the worker has first reported on the connector. */
  public Optional<ConnectorStatus> status(String name) {
    return ifPresent("GET", path(name) + "/status").map(ConnectorStatus::of);
  }

  public void pause(String name) {
    rest.call("PUT", path(name) + "/pause", "");
  }

  public void resume(String name) {
    rest.call("PUT", path(name) + "/resume", "");
  }

  public void stop(String name) {
    rest.call("PUT", path(name) + "/stop", "");
  }

  /** Restarts the connector and its tasks. */
  public void restart(String name) {
    rest.call("POST", path(name) + "/restart?includeTasks=true", "");
  }

  /** Objects with the fields {@code partition} and {@code offset}. */
  public List<Json> offsets(String name) {
    return get(path(name) + "/offsets").get("offsets").items();
  }

  /** The connector must be stopped. */
  public void alterOffsets(String name, String json) {
    rest.call("PATCH", path(name) + "/offsets", json);
  }

  /** The connector must be stopped. */
  public void resetOffsets(String name) {
    rest.call("DELETE", path(name) + "/offsets", "");
  }

  /** Deletes the connector if it exists. Connect keeps its offsets. */
  public void delete(String name) {
    ifPresent("DELETE", path(name));
  }

  private int probe(String path) {
    try {
      rest.callOnce("GET", path, "", PROBE);
      return 200;
    } catch (ConnectException e) {
      return e.status();
    }
  }

  private Json get(String path) {
    return rest.call("GET", path, "");
  }

  private Optional<Json> ifPresent(String method, String path) {
    try {
      return Optional.of(rest.call(method, path, ""));
    } catch (ConnectException e) {
      if (e.status() == 404) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static String path(String name) {
    return "/connectors/" + URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }
}

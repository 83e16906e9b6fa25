package lastword.system.docker;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lastword.local.connect.Json;
import lastword.system.harness.Build;
import org.yaml.snakeyaml.Yaml;

/** Reads the files under docker/. */
final class Sources {
  static final Path DOCKER = Build.CHECKOUT.resolve("docker");

  private Sources() {}

  static String text(String path) {
    try {
      return Files.readString(DOCKER.resolve(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A file of YAML or JSON. */
  static Json tree(String path) {
    return documents(path).get(0);
  }

  static List<Json> documents(String path) {
    List<Json> documents = new ArrayList<>();
    new Yaml().loadAll(text(path)).forEach(document -> documents.add(json(document)));
    return documents;
  }

  static Map<String, String> strings(Json object) {
    return object.fields().entrySet().stream()
        .collect(toMap(Map.Entry::getKey, field -> field.getValue().text()));
  }

  private static Json json(Object node) {
    if (node instanceof Map<?, ?> map) {
      return new Json(
          map.entrySet().stream()
              .collect(toMap(field -> field.getKey().toString(), field -> json(field.getValue()))));
    }
    return new Json(
        node instanceof List<?> list ? list.stream().map(Sources::json).toList() : node);
  }
}

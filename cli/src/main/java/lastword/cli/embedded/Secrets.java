package lastword.cli.embedded;

import java.util.HashMap;
import java.util.Map;
import lastword.postgres.Digest;

/**
 * Keeps secrets out of an embedded worker's files and topics. They go into its environment, and
 * configs name them through Connect's EnvVarConfigProvider.
 */
final class Secrets {
  static final Map<String, String> WORKER_SETTINGS =
      Map.of(
          "config.providers", "env",
          "config.providers.env.class",
              "org.apache.kafka.common.config.provider.EnvVarConfigProvider",
          "config.providers.env.param.allowlist.pattern", "LASTWORD_SECRET_.*");

  private final Map<String, String> environment = new HashMap<>();

  /**
   * The same settings, with a reference in place of each value. A reference is tied to its owner,
   * so a connector left by a killed run cannot pick up the address of another database.
   */
  Map<String, String> hide(String owner, Map<String, String> settings) {
    Map<String, String> references = new HashMap<>();
    settings.forEach(
        (name, value) -> {
          String variable = "LASTWORD_SECRET_" + Digest.of(owner, name);
          environment.put(variable, value);
          references.put(name, "${env:" + variable + "}");
        });
    return references;
  }

  Map<String, String> environment() {
    return Map.copyOf(environment);
  }
}

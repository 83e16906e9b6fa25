package lastword.system.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import lastword.local.Installation;

/** What Maven built. */
public final class Build {
  public static final Path CHECKOUT = Path.of(property("lastword.checkout")).normalize();
  public static final String VERSION = property("lastword.version");
  public static final Installation INSTALLATION =
      new Installation(
          CHECKOUT.resolve("local-stack/target/servers"),
          List.of(archive("cdc-source-connector"), archive("kv-sink-connector")));

  /** The workers' jars: those of the broker, unless system-tests/run-on names another release. */
  public static final Installation WORKERS =
      Optional.ofNullable(System.getProperty("lastword.worker"))
          .map(release -> CHECKOUT.resolve("system-tests/worker/target/" + release))
          .map(servers -> new Installation(servers, INSTALLATION.plugins()))
          .orElse(INSTALLATION);

  private Build() {}

  /** The zip that a module leaves in its target folder. */
  public static Path archive(String module) {
    File[] zips =
        CHECKOUT
            .resolve(module + "/target")
            .toFile()
            .listFiles((folder, name) -> name.endsWith(VERSION + ".zip"));
    if (zips == null || zips.length != 1) {
      throw new IllegalStateException("Expected one zip in " + module + "/target. Build with -am.");
    }
    return zips[0].toPath();
  }

  private static String property(String name) {
    return Objects.requireNonNull(
        System.getProperty(name), name + " is not set. Run the system tests through Maven.");
  }
}

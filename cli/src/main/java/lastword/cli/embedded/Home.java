package lastword.cli.embedded;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import lastword.local.Installation;
import lastword.postgres.Refusal;

/** The unpacked archive that this command runs from. */
public final class Home {
  private static final Path PATH = Path.of(System.getProperty("lastword.home", "."));

  private Home() {}

  public static Path plugins() {
    return PATH.resolve("plugins");
  }

  static Installation installation() {
    File[] zips = plugins().toFile().listFiles((folder, name) -> name.endsWith(".zip"));
    if (zips == null) {
      throw new Refusal(plugins() + " is missing. Unpack lastword's archive again.");
    }
    if (!Files.isDirectory(PATH.resolve("servers"))) {
      throw new Refusal(
          PATH
              + " has no embedded servers. Use lastword's archive, or name all your own: up --from"
              + " … --to … -b … --connect …");
    }
    List<Path> archives = Arrays.stream(zips).map(File::toPath).sorted().toList();
    return new Installation(PATH.resolve("servers"), archives);
  }
}

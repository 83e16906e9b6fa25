package lastword.cli.embedded;

import java.io.IOException;
import java.nio.file.Path;
import lastword.cli.database.Login;
import lastword.cli.terminal.Words;
import lastword.local.Folders;
import lastword.postgres.Refusal;

/** A mirror's addresses as shell variables, for commands typed in another terminal. */
public final class AddressFile {
  private AddressFile() {}

  /** Writes it into the data folder. Only an embedded database's URL has its password. */
  public static Path write(DataFolder folder, Given given, Parts parts) {
    Path file = folder.path().resolve("env");
    try {
      Folders.writePrivate(
          file,
          line("KAFKA", parts.kafka().servers())
              + line("CONNECT", parts.worker().url().toString())
              + line("FROM", url(parts.source().login(), given.source() == null))
              + line("TO", url(parts.target().login(), given.target() == null)));
    } catch (IOException e) {
      throw new Refusal("Cannot write " + file + " (" + e + ").");
    }
    return file;
  }

  private static String url(Login login, boolean embedded) {
    return embedded
        ? login.url().replace("@", ":" + login.endpoint().password() + "@")
        : login.toString();
  }

  private static String line(String name, String value) {
    return name + "=" + Words.quote(value) + "\n";
  }
}

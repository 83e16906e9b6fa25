package lastword.cli.embedded;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import lastword.cli.terminal.TextFile;
import lastword.postgres.Refusal;

/** Java properties in UTF-8, as an editor may have saved them. */
final class PropertiesFile {
  private PropertiesFile() {}

  static Map<String, String> read(Path file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\\x{FEFF}", "")));
    } catch (IOException e) {
      throw TextFile.refusal(file, e);
    } catch (IllegalArgumentException e) {
      throw new Refusal(file + " has a \\u that starts no escape. Write a backslash as \\\\.");
    }
    Map<String, String> values = new TreeMap<>();
    properties.forEach((name, value) -> values.put(name.toString(), value.toString().strip()));
    values.replaceAll(PropertiesFile::unquote);
    return values;
  }

  /** Only where quotes cannot be meant: they may be part of a secret. */
  private static String unquote(String name, String value) {
    boolean plain =
        name.matches(".*\\.(ms|bytes|protocol|mechanism|type|location)")
            || (value.matches("\"\\d+\"") && !name.matches("(?i).*(password|secret|key|token).*"));
    return plain ? value.replaceFirst("^\"(.*)\"$", "$1") : value;
  }
}

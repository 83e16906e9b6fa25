package lastword.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import lastword.system.harness.Command;
import lastword.system.harness.Programs;

/**
 * Runs a page's commands as they are printed.
 *
 * @param setup the block that a reader types first, whose variables and functions the others use
 */
record Shell(Path folder, Map<String, String> environment, String setup) {
  private static final Pattern PROMISED = Pattern.compile("# → (.*)");

  /** A block may run Maven twice, with plugins to fetch. */
  private static final Duration BUILD = Duration.ofMinutes(10);

  /** Every command must succeed, and print what its comment promises after an arrow. */
  String run(String block) throws IOException {
    Map<String, String> all = new HashMap<>(environment);
    all.put(
        "PATH",
        String.join(
            ":",
            Command.PROGRAM.getParent().toString(),
            System.getProperty("java.home") + "/bin",
            System.getenv("PATH")));
    List<String> bash = List.of(Programs.require("bash"), "-euo", "pipefail", "-c");
    try (Command command =
        Command.start(bash, all, "cd \"$0\"\n" + setup + block, folder.toString())) {
      String output = command.awaitExit(0, BUILD);
      PROMISED
          .matcher(block)
          .results()
          .forEach(promised -> assertThat(output).containsIgnoringWhitespaces(promised.group(1)));
      return output;
    }
  }
}

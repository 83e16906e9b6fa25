package lastword.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Coverage-guided fuzzing, which only fuzz-tests/run starts. Jazzer needs a JVM for each target.
 */
public class JazzerRun {
  private static Target target;

  public static void fuzzerInitialize(String[] arguments) {
    target = Parser.valueOf(arguments[0]).target();
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    target.accepts(input.clone());
  }

  static Stream<Parser> chosen() {
    String names = System.getProperty("lastword.fuzz.parsers", "").toUpperCase(Locale.ROOT);
    if (names.isBlank()) {
      return Stream.of(Parser.values());
    }
    List<String> asked = List.of(names.strip().split(" +", -1));
    assertThat(asked).isSubsetOf(Stream.of(Parser.values()).map(Parser::name).toList());
    return asked.stream().map(Parser::valueOf);
  }

  @ParameterizedTest
  @MethodSource("chosen")
  void findsNoFault(Parser parser) throws Exception {
    Path corpus = Files.createDirectories(Path.of("target/corpus", parser.name()).toAbsolutePath());
    List<byte[]> seeds = parser.target().seeds();
    for (int i = 0; i < seeds.size(); i++) {
      Files.write(corpus.resolve("seed-" + i), seeds.get(i));
    }
    Path log = Path.of(corpus + ".log");
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + JazzerRun.class.getName(),
                "--target_args=" + parser,
                "--instrumentation_includes=lastword.**",
                "--custom_hook_includes=lastword.**",
                "-max_total_time=" + System.getProperty("lastword.fuzz.seconds"),
                "-timeout=60",
                "--reproducer_path=" + corpus.getParent(),
                "-artifact_prefix=" + corpus + "-",
                corpus.toString())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    int exitCode = jazzer.waitFor();
    List<String> lines = Files.readAllLines(log, ISO_8859_1);
    assertThat(exitCode).as("Jazzer's exit code for %s; see %s", parser, log).isZero();
    System.out.println(parser + ": " + lines.get(lines.size() - 1));
  }
}

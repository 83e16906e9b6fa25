package lastword.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One run of the built lastword command, as a process. */
public final class Command implements AutoCloseable {
  public static final Path PROGRAM =
      Build.CHECKOUT.resolve(
          "cli/target/lastword-%1$s/lastword-%1$s/bin/lastword".formatted(Build.VERSION));

  private static final Duration LIMIT = Duration.ofMinutes(3);

  private final Process process;
  private final Path output;
  private final Set<ProcessHandle> children = new LinkedHashSet<>();

  private Command(Process process, Path output) {
    this.process = process;
    this.output = output;
  }

  public static Command start(String... arguments) throws IOException {
    return start(List.of(PROGRAM.toString()), Map.of(), arguments);
  }

  public static Command start(
      List<String> program, Map<String, String> environment, String... arguments)
      throws IOException {
    List<String> line = new ArrayList<>(program);
    line.addAll(List.of(arguments));
    Path folder = Files.createDirectories(Build.CHECKOUT.resolve("system-tests/target/commands"));
    Path output = Files.createTempFile(folder, "output", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(line)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().keySet().removeAll(List.of("PGPASSWORD", "JAVA_TOOL_OPTIONS"));
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().putAll(environment);
    return new Command(builder.start(), output);
  }

  /** Runs to the end, checks the exit code, and returns all that was printed. */
  public static String run(int exitCode, String... arguments) throws IOException {
    try (Command command = start(arguments)) {
      return command.awaitExit(exitCode);
    }
  }

  /** Standard output and standard error so far. */
  public String output() {
    try {
      return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the output has a match. Fails at once if the command ends without one. */
  public Matcher await(String regex) {
    Pattern pattern = Pattern.compile(regex);
    Runnable stillPossible =
        () -> {
          if (!process.isAlive() && !pattern.matcher(output()).find()) {
            throw new IllegalStateException("Ended without '" + regex + "':\n" + output());
          }
          children();
        };
    Waits.until(LIMIT, stillPossible, () -> assertThat(output()).containsPattern(pattern));
    Matcher match = pattern.matcher(output());
    assertThat(match.find()).isTrue();
    return match;
  }

  /** Also checks that no process that the command started is left. */
  public String awaitExit(int exitCode) {
    return awaitExit(exitCode, LIMIT);
  }

  public String awaitExit(int exitCode, Duration limit) {
    Waits.until(
        limit, this::children, () -> assertThat(process.isAlive()).as("%s", output()).isFalse());
    assertThat(process.exitValue()).as("exit code after:%n%s", output()).isEqualTo(exitCode);
    assertThat(Processes.running(children())).isEmpty();
    return output();
  }

  /** Every descendant seen so far, ended or not. */
  public List<ProcessHandle> children() {
    process.descendants().forEach(children::add);
    return List.copyOf(children);
  }

  public void signal(String signal) throws IOException, InterruptedException {
    kill(signal, process.pid());
  }

  /** SIGINT to the whole process group, as from a terminal. Start the command through setsid. */
  public void pressCtrlC() throws IOException, InterruptedException {
    kill("INT", -process.pid());
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  private void kill(String signal, long target) throws IOException, InterruptedException {
    children();
    Processes.run("/bin/sh", "-c", "kill -s " + signal + " -- " + target);
  }
}

package lastword.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that cannot outlive this JVM; see guard.sh. It is in a process group of its own, so a
 * terminal's Ctrl-C reaches only this JVM, which then stops the servers in order.
 */
final class Child {
  private static final String GUARD = Shell.resource("guard.sh");
  private static final boolean HAS_SETSID =
      Shell.output("/bin/sh", "-c", "command -v setsid").isPresent();

  private final Process guard;
  private final long pid;

  private Child(Process guard, long pid) {
    this.guard = guard;
    this.pid = pid;
  }

  /** Starts a command that is sent {@code lastSignal} if this JVM dies first. */
  static Child start(
      List<String> command, Map<String, String> environment, Path log, String lastSignal)
      throws IOException {
    List<String> line = new ArrayList<>(HAS_SETSID ? List.of("setsid") : List.of());
    line.addAll(List.of("/bin/sh", "-c", "eval \"$LASTWORD_GUARD\"", "lastword-guard"));
    line.addAll(List.of(lastSignal, log.toString()));
    line.addAll(command);
    ProcessBuilder builder =
        new ProcessBuilder(line).redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    // The user's PGPORT, PGPASSWORD and so on are meant for another server. A connector's driver
    // reads the password file, as the caller's own does.
    builder
        .environment()
        .keySet()
        .removeIf(name -> name.matches("PG(?!PASSFILE).*|LASTWORD_ARGUMENT_.*"));
    builder.environment().putAll(environment);
    builder.environment().put("LASTWORD_GUARD", GUARD);
    Process guard = builder.start();
    String pid = guard.inputReader(UTF_8).readLine();
    if (pid == null) {
      throw new IOException("/bin/sh did not run " + command.get(0));
    }
    return new Child(guard, Long.parseLong(pid));
  }

  long pid() {
    return pid;
  }

  boolean isAlive() {
    return guard.isAlive();
  }

  int exitValue() {
    return guard.exitValue();
  }

  void signal(String signal) {
    send(signal, Stream.of(pid));
  }

  /** Signals the process and all that it started. */
  void signalAll(String signal) {
    Stream<ProcessHandle> descendants =
        ProcessHandle.of(pid).stream().flatMap(ProcessHandle::descendants);
    send(signal, Stream.concat(Stream.of(pid), descendants.map(ProcessHandle::pid)));
  }

  /** Whether it ended in time. An interrupt is kept for later: a shutdown must run to its end. */
  boolean awaitExit(Duration limit) {
    return guard
        .onExit()
        .thenApply(ended -> true)
        .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void send(String signal, Stream<Long> pids) {
    // Once the guard has gone, the id may be another process's.
    if (isAlive()) {
      String[] ids = pids.map(String::valueOf).toArray(String[]::new);
      Shell.output(Shell.concat(List.of("/bin/sh", "-c", "kill -s \"$0\" \"$@\"", signal), ids));
    }
  }
}

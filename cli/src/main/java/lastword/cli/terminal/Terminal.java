package lastword.cli.terminal;

import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Reports go to standard output, warnings and errors to standard error. */
public final class Terminal {
  /** The command as the user typed it, for lines that they can paste. */
  public static final String COMMAND = System.getProperty("lastword.command", "lastword");

  private static final boolean INTERACTIVE = Boolean.getBoolean("lastword.terminal");
  private static final Duration PROGRESS_IN_A_LOG = Duration.ofSeconds(5);
  private static final String ERASE_LINE = "\r\033[K";

  private final Set<String> warned = new HashSet<>();
  private String progress = "";
  private long progressAt;

  public synchronized void say(String line) {
    endProgress();
    System.out.println(line);
  }

  /** A line of bytes, as they are. */
  public synchronized void write(byte[] line) {
    endProgress();
    System.out.writeBytes(line);
    System.out.println();
  }

  /** One line of a two-column table. */
  public void field(String label, String value) {
    say("  %-8s %s".formatted(label, value));
  }

  /** Says each warning once. */
  public synchronized void warn(String line) {
    if (warned.add(line)) {
      error("Warning: " + line);
    }
  }

  public synchronized void error(String line) {
    endProgress();
    System.err.println(line);
  }

  /** On a terminal this replaces the last progress; in a log it adds a line now and then. */
  public synchronized void progress(String line) {
    boolean due =
        progress.isEmpty() || System.nanoTime() - progressAt > PROGRESS_IN_A_LOG.toNanos();
    if (!line.equals(progress) && (INTERACTIVE || due)) {
      System.out.print(INTERACTIVE ? ERASE_LINE + line : line + "\n");
      System.out.flush();
      progress = line;
      progressAt = System.nanoTime();
    }
  }

  /** A progress bar, on a terminal only. {@code total} may be an estimate. */
  public void bar(String label, long done, long total) {
    if (INTERACTIVE) {
      int percent = (int) Math.min(100, 100 * done / Math.max(1, Math.max(done, total)));
      progress("[%-20s] %3d %%  %.50s".formatted("#".repeat(percent / 5), percent, label));
    }
  }

  public static String good(String text) {
    return paint(32, text);
  }

  public static String bad(String text) {
    return paint(31, text);
  }

  private static String paint(int colour, String text) {
    boolean wanted = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    return INTERACTIVE && wanted ? "\033[" + colour + "m" + text + "\033[0m" : text;
  }

  private void endProgress() {
    if (INTERACTIVE && !progress.isEmpty()) {
      System.out.print(ERASE_LINE);
      System.out.flush();
    }
    progress = "";
  }
}

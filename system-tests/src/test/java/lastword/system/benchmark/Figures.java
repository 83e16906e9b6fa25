package lastword.system.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import lastword.system.harness.Build;

/**
 * What this run has measured. Each new figure rewrites the report in system-tests/target/benchmark.
 */
public final class Figures {
  /** One run of one contender. */
  public record Figure(String work, String contender, double value, String unit) {
    /** Rates are better when higher, and all else when lower. */
    boolean isRate() {
      return unit.endsWith("/s");
    }

    /** How many times better this is than the other. */
    double over(Figure other) {
      return isRate() ? value / other.value : other.value / value;
    }
  }

  static final Path FOLDER = Build.CHECKOUT.resolve("system-tests/target/benchmark");
  private static final List<Figure> ALL = new ArrayList<>();

  private Figures() {}

  public static synchronized void record(String work, String contender, double value, String unit) {
    ALL.add(new Figure(work, contender, value, unit));
    System.out.printf(Locale.ROOT, "%-44s %-34s %,12.2f %s%n", work, contender, value, unit);
    try {
      Files.createDirectories(FOLDER);
      Files.write(
          FOLDER.resolve("runs.tsv"),
          ALL.stream()
              .map(
                  run ->
                      String.join("\t", run.work(), run.contender(), "" + run.value(), run.unit()))
              .toList());
      new Report(ALL).writeTo(FOLDER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package lastword.cli.skew;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import lastword.partitioner.Skew;
import org.jspecify.annotations.Nullable;

/**
 * The result of the lint. Shares are fractions.
 *
 * @param allowance how far above the mean chance alone may put the busiest partition
 * @param better the rules that would pass with the same keys, if this one fails; the best first
 */
public record SkewReport(
    boolean passed,
    @Nullable String partitioner,
    long records,
    List<Long> counts,
    int busiest,
    double aboveMean,
    double allowance,
    double largestShare,
    List<Hot> hotKeys,
    @Nullable String failure,
    @Nullable String warning,
    List<Rival> better) {
  private static final int BAR = 40;
  private static final int ROWS = 32;

  /** A key with many of the records. */
  public record Hot(String key, int partition, long records) {}

  /** Another rule's result. */
  public record Rival(String partitioner, double aboveMean) {}

  public static SkewReport of(
      Skew skew, @Nullable String rule, Rivals rivals, double maxSkew, double maxShare) {
    String failure = skew.failure(maxSkew, maxShare).orElse(null);
    List<Rival> better =
        rivals.skews().entrySet().stream()
            .filter(
                other -> failure != null && other.getValue().failure(maxSkew, maxShare).isEmpty())
            .map(other -> new Rival(other.getKey(), other.getValue().aboveMean()))
            .sorted(Comparator.comparingDouble(Rival::aboveMean))
            .toList();
    List<Hot> hot =
        skew.hotKeys().stream()
            .map(key -> new Hot(Words.printable(key.key()), key.partition(), key.records()))
            .toList();
    return new SkewReport(
        failure == null,
        rule,
        skew.records(),
        Arrays.stream(skew.counts()).boxed().toList(),
        skew.busiest(),
        skew.aboveMean(),
        skew.allowance(),
        skew.largestShare(),
        hot,
        failure,
        skew.warning(maxSkew).orElse(null),
        better);
  }

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%s in %s%s"
            .formatted(
                Words.count(records, "record"),
                Words.count(counts.size(), "partition"),
                partitioner == null ? "" : ", placed by " + partitioner));
    lines.addAll(histogram());
    hotKeys.forEach(
        hot ->
            lines.add(
                "Hot key %.80s: %s in partition %d"
                    .formatted(hot.key(), Words.count(hot.records(), "record"), hot.partition())));
    if (failure == null) {
      lines.add(
          "%s: partition %d is %s above the mean, where chance allows %s."
              .formatted(
                  Terminal.good("Passed"),
                  busiest,
                  Words.percent(aboveMean),
                  Words.percent(allowance)));
    } else {
      lines.add(Terminal.bad("Failed") + ": " + failure);
      lines.add(
          better.isEmpty()
              ? "No other rule would pass with these keys."
              : better.stream()
                  .map(r -> r.partitioner() + " (" + Words.percent(r.aboveMean()) + ")")
                  .collect(joining(", ", "Better, with the busiest partition's excess: ", ".")));
    }
    if (warning != null) {
      lines.add(warning);
    }
    return lines;
  }

  /** With many partitions a row stands for several: # up to the emptiest, + up to the busiest. */
  private List<String> histogram() {
    int width = (counts.size() + ROWS - 1) / ROWS;
    long top = Math.max(1, counts.get(busiest));
    List<List<String>> rows = new ArrayList<>();
    for (int from = 0; from < counts.size(); from += width) {
      List<Long> some = counts.subList(from, Math.min(counts.size(), from + width));
      long least = Collections.min(some);
      long most = Collections.max(some);
      int solid = (int) (least * BAR / top);
      rows.add(
          List.of(
              "  " + from + (some.size() == 1 ? "" : "-" + (from + some.size() - 1)),
              "#".repeat(solid) + "+".repeat((int) (most * BAR / top) - solid),
              Words.number(least) + (least == most ? "" : " to " + Words.number(most))));
    }
    return Words.table(rows);
  }
}

package lastword.cli.verify;

import java.util.ArrayList;
import java.util.List;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import org.jspecify.annotations.Nullable;

/**
 * The result for one table, topic and copy.
 *
 * @param differing how many keys are known to differ; {@code differences} lists the first of them
 * @param unchecked how many more differed in the first pass, and were not looked at again
 * @param notes what was not compared, and what may explain a difference
 */
public record Verdict(
    String table,
    String topic,
    @Nullable String copy,
    boolean equal,
    long tableRows,
    long topicRows,
    @Nullable Long copyRows,
    long differing,
    long unchecked,
    List<Difference> differences,
    List<String> notes) {
  /** The side that differs from the table. */
  public enum Side {
    TOPIC,
    COPY
  }

  /**
   * {@code MISPLACED} is a value outside its key's partition; {@code DUPLICATE}, a key in several
   * rows.
   */
  public enum Kind {
    MISSING,
    EXTRA,
    DIFFERENT,
    MISPLACED,
    DUPLICATE
  }

  /** One way in which a key differs. */
  public record Difference(String key, Side side, Kind kind, List<String> columns) {
    String words() {
      String place = side == Side.TOPIC ? "the topic" : "the copy";
      return switch (kind) {
        case MISSING -> "missing from " + place;
        case EXTRA -> "in " + place + ", not in the table";
        case DIFFERENT -> "differs in " + place + ": " + String.join(", ", columns);
        case MISPLACED -> "has a value in a wrong partition of the topic";
        case DUPLICATE -> "has several rows in the copy";
      };
    }
  }

  static Verdict broken(Subject subject, String why) {
    return new Verdict(
        subject.table().name().toString(),
        subject.entry().topic(),
        null,
        false,
        0,
        0,
        null,
        0,
        0,
        List.of(),
        List.of(why));
  }

  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    String counts =
        "table %s, topic %s%s"
            .formatted(
                Words.count(tableRows, "row"),
                Words.number(topicRows),
                copyRows == null ? "" : ", copy " + Words.number(copyRows));
    if (equal) {
      lines.add(table + ": " + Terminal.good("equal") + " (" + counts + ")");
    } else if (differing == 0) {
      lines.add(table + ": " + Terminal.bad("differs"));
    } else {
      lines.add(
          "%s: %s (%s)"
              .formatted(
                  table,
                  Terminal.bad(
                      Words.count(differing, "key") + (differing == 1 ? " differs" : " differ")),
                  counts));
    }
    differences.forEach(
        difference -> lines.add("  " + difference.key() + "  " + difference.words()));
    long listed = differences.stream().map(Difference::key).distinct().count();
    if (differing > listed) {
      lines.add("  and " + Words.number(differing - listed) + " more");
    }
    if (unchecked > 0) {
      lines.add(
          "  "
              + Words.count(unchecked, "more key")
              + " differed at first, and were not rechecked.");
    }
    notes.forEach(note -> lines.add("  " + note));
    return lines;
  }
}

package lastword.system.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import lastword.system.benchmark.Figures.Figure;

/** Each contender's best run, and lastword's ratios to its peers, as Markdown and a chart. */
final class Report {
  /** lastword's figure against the best of the contenders whose names begin with {@code peer}. */
  private record Claim(String title, String work, String ours, String peer) {}

  record Ratio(String title, Figure ours, Figure peer) {
    double value() {
      return ours.over(peer);
    }
  }

  private static final List<Claim> CLAIMS =
      List.of(
          new Claim("backfill, JSON bytes", "backfill", "lastword", "Debezium"),
          new Claim("backfill, Structs", "backfill", "lastword, Structs", "Debezium, Structs"),
          new Claim(
              "backfill, Structs with schemas",
              "backfill",
              "lastword, schemas",
              "Debezium, schemas"),
          new Claim("stream catch-up, JSON bytes", "stream", "lastword", "Debezium"),
          new Claim("sink, first load, JSON bytes", "sink load", "lastword", "Debezium, schemas"),
          new Claim("sink, churn, JSON bytes", "sink churn", "lastword", "Debezium, schemas"),
          new Claim(
              "sink, first load, the peer's topic",
              "sink load",
              "lastword, schemas",
              "Debezium, schemas"),
          new Claim(
              "sink, first load, Avro for both", "sink load", "lastword, Avro", "Debezium, Avro"),
          new Claim("commit to target write, median", "latency, median", "lastword", "Debezium"),
          new Claim("commit to target write, p99", "latency, p99", "lastword", "Debezium"),
          same("cache, cold start", "kcache"),
          new Claim(
              "cache, from a snapshot, to a cold peer",
              "cache, restart from a snapshot",
              "lastword",
              "kcache"),
          same("cache, memory held", "kcache"),
          same("partitioner, murmur2", "Kafka"),
          same("partitioner, modulo", "Kafka"),
          same("partitioner, crc32", "Kafka"),
          same("partitioner, fnv1a", "Kafka"),
          same("partitioner, sha256", "JDK"),
          new Claim(
              "keyless records, to round-robin",
              "sticky, keyless records",
              "lastword",
              "Kafka's round-robin"),
          new Claim(
              "keyless records, to Kafka's default",
              "sticky, keyless records",
              "lastword",
              "Kafka's default"));

  private final Map<List<String>, Figure> best = new LinkedHashMap<>();

  Report(List<Figure> runs) {
    runs.forEach(run -> best.merge(List.of(run.work(), run.contender()), run, Report::better));
  }

  private static Claim same(String work, String peer) {
    return new Claim(work, work, "lastword", peer);
  }

  private static Figure better(Figure one, Figure other) {
    return other.over(one) > 1 ? other : one;
  }

  void writeTo(Path folder) throws IOException {
    List<Ratio> ratios = CLAIMS.stream().flatMap(claim -> ratio(claim).stream()).toList();
    List<String> lines =
        new ArrayList<>(List.of("| work | lastword | peer | | ratio |", "|---|--:|--:|---|--:|"));
    for (Ratio ratio : ratios) {
      lines.add(
          row(
              ratio.title(),
              text(ratio.ours()),
              text(ratio.peer()),
              ratio.peer().contender(),
              "%.1f×".formatted(ratio.value())));
    }
    lines.addAll(
        List.of(
            "",
            "Debezium's sink spends much of its time parsing JSON with schemas; Avro spares it"
                + " that.",
            "",
            "| work | contender | best run | lastword's share of it |",
            "|---|---|--:|--:|"));
    best.values().stream()
        .sorted(Comparator.comparing(Figure::work))
        .forEach(
            figure ->
                lines.add(row(figure.work(), figure.contender(), text(figure), share(figure))));
    Files.write(folder.resolve("report.md"), lines);
    Files.writeString(folder.resolve("ratios.svg"), Chart.of(ratios));
  }

  private Optional<Ratio> ratio(Claim claim) {
    Figure ours = best.get(List.of(claim.work(), claim.ours()));
    return best.values().stream()
        .filter(
            peer ->
                ours != null
                    && peer.work().equals(claim.work())
                    && peer.contender().startsWith(claim.peer()))
        .reduce(Report::better)
        .map(peer -> new Ratio(claim.title(), ours, peer));
  }

  private String share(Figure limit) {
    Figure ours = best.get(List.of(limit.work(), "lastword"));
    return ours != null && limit.contender().startsWith("limit")
        ? Math.round(100 * ours.over(limit)) + " %"
        : "";
  }

  private static String text(Figure figure) {
    return String.format(
        Locale.ROOT, figure.value() < 100 ? "%.2f %s" : "%,.0f %s", figure.value(), figure.unit());
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |";
  }
}

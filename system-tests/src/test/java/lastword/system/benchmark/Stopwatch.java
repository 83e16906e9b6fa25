package lastword.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lastword.local.connect.ConnectorStatus;
import lastword.system.harness.Connector;
import lastword.system.harness.Processes;

/** Times one turn, from the first record seen to the last, and notes what it cost the worker. */
final class Stopwatch {
  private static final Pattern COLLECTION = Pattern.compile("Pause .*M->(\\d+)M");

  /** How many records have arrived so far. */
  interface Progress {
    long records() throws SQLException;
  }

  private final Bench bench;
  private final long logged;

  /** Collects the garbage of the turn before. */
  Stopwatch(Bench bench) throws IOException, InterruptedException {
    this.bench = bench;
    Processes.run(
        Path.of(System.getProperty("java.home"), "bin", "jcmd").toString(),
        "" + bench.worker.pid(),
        "GC.run");
    logged = Files.readAllLines(bench.gcLog()).size() - 1L;
  }

  void time(String work, String contender, Connector connector, long records, Progress progress)
      throws Exception {
    long first = await(connector, progress, 1);
    long began = System.nanoTime();
    Duration cpu = cpu();
    long last = await(connector, progress, records);
    double seconds = (System.nanoTime() - began) / 1e9;
    assertThat(first)
        .as("records that came at once, which leave nothing to time")
        .isLessThan(records / 2);
    Figures.record(work, contender, (double) (last - first) / seconds, "records/s");
    Figures.record(
        work + ": worker's CPU",
        contender,
        cpu().minus(cpu).toNanos() / 1e3 / (double) (last - first),
        "µs a record");
    Figures.record(work + ": worker's peak heap", contender, heapAfterCollections(), "MB");
  }

  private static long await(Connector connector, Progress progress, long records)
      throws SQLException, InterruptedException {
    Instant deadline = Instant.now().plus(Bench.PATIENCE);
    for (int looks = 1; ; looks++) {
      long seen = progress.records();
      if (seen >= records) {
        return seen;
      }
      if (looks % 500 == 0) {
        assertThat(connector.status().flatMap(ConnectorStatus::failure)).isEmpty();
        assertThat(Instant.now()).as("%d of %d records", seen, records).isBefore(deadline);
      }
      Thread.sleep(10);
    }
  }

  private Duration cpu() {
    return ProcessHandle.of(bench.worker.pid())
        .orElseThrow()
        .info()
        .totalCpuDuration()
        .orElseThrow();
  }

  private double heapAfterCollections() throws IOException {
    return Files.readAllLines(bench.gcLog()).stream()
        .skip(logged)
        .map(COLLECTION::matcher)
        .filter(Matcher::find)
        .mapToDouble(found -> Double.parseDouble(found.group(1)))
        .max()
        .orElseThrow();
  }
}

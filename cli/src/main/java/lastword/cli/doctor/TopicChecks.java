package lastword.cli.doctor;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import lastword.cli.terminal.Words;
import lastword.partitioner.Skew;

/** The checks of a topic's settings and records. */
record TopicChecks(Patient patient) {
  /** The checks that need a census. */
  static final List<String> OF_RECORDS =
      List.of("null-values", "split-keys", "skew", "segment-roll", "savings");

  private static final long NEVER = Duration.ofDays(30).toMillis();

  Finding policy(boolean mirrored) {
    Finding.Check check = patient.check("cleanup-policy");
    String policy = "cleanup.policy is " + patient.config().get("cleanup.policy");
    if (!patient.compacted()) {
      return check.problem(
          policy + ", so it does not keep the last value of each key.",
          "Set cleanup.policy=compact."
              + (mirrored ? " Then run lastword resync " + patient.topic().name() : ""));
    }
    if (patient.expires() && mirrored) {
      return check.problem(
          policy + ", so rows that do not change will expire.",
          "Set cleanup.policy=compact, and run lastword resync " + patient.topic().name());
    }
    return check.ok(
        policy + (patient.expires() ? ": a key that is not written again expires." : "."));
  }

  Finding size(long limit) {
    Finding.Check check = patient.check("partition-size");
    Map.Entry<Integer, Long> largest =
        patient.sizes().entrySet().stream()
            .max(Map.Entry.comparingByValue())
            .orElse(Map.entry(0, 0L));
    if (largest.getValue() > limit) {
      return check.problem(
          "Partition %d is oversized: %s, above %s."
              .formatted(largest.getKey(), Words.size(largest.getValue()), Words.size(limit)),
          "One thread cleans it. Fill a new topic with more partitions; never add them to this"
              + " one.");
    }
    return patient.sizes().size() < patient.topic().partitions()
        ? check.unknown(
            "The brokers did not give every partition's size.",
            "Grant Describe on the cluster, and check that they are up.")
        : check.ok("The largest partition has " + Words.size(largest.getValue()) + ".");
  }

  Finding nullValues(Census census) {
    Finding.Check check = patient.check("null-values");
    return census.hollow.count == 0
        ? check.ok("Every delete is a real tombstone.")
        : check.problem(
            "The value of "
                + census.hollow
                + " is the text null, or empty. That is no tombstone, and stays for ever.",
            "Remove them with lastword delete, and have the producer send a real null.");
  }

  Finding splitKeys(Census census) {
    Finding.Check check = patient.check("split-keys");
    return census.scattered.count == 0
        ? check.ok("Each key is in one partition.")
        : check.problem(
            census.scattered + " in several partitions, where old values are stranded.",
            "Give all producers one partitioner; then lastword delete each key and write it"
                + " again.");
  }

  Finding skew(Census census) {
    Finding.Check check = patient.check("skew");
    Skew keys = Skew.ofCounts(census.liveKeys);
    // Keys are rewritten at different rates, so records may be less even than keys.
    return census
        .sample
        .skew()
        .failure(0.5)
        .or(() -> keys.failure(0.1))
        .map(
            failure ->
                check.problem(
                    failure, "Compare rules with lastword skew --topic " + patient.topic().name()))
        .orElseGet(
            () ->
                check.ok(
                    "The fullest partition has %s of %s."
                        .formatted(
                            Words.percent(keys.largestShare()),
                            Words.count(keys.records(), "live key"))));
  }

  Finding segmentRoll(Census census) {
    Finding.Check check = patient.check("segment-roll");
    long roll =
        Math.min(
            patient.setting("segment.ms", Long.MAX_VALUE),
            patient.setting("max.compaction.lag.ms", Long.MAX_VALUE));
    long segment = patient.setting("segment.bytes", 1 << 30);
    for (int p = 0; p < census.bytes.length; p++) {
      long size = patient.sizes().getOrDefault(p, census.bytes[p]);
      if (size < segment && roll > NEVER) {
        return check.problem(
            "The active segment never rolls, so it is never compacted: partition %d has %s of segment.bytes %s, and segment.ms is %s."
                .formatted(p, Words.size(size), Words.size(segment), Words.time(roll)),
            "Set segment.ms or max.compaction.lag.ms to a day or less.");
      }
      long idle = patient.now() - census.newest[p];
      if (size < segment && idle > roll && census.replaced(p) >= 0.5) {
        return check.problem(
            "The active segment of partition %d rolls only on an append, and there has been none for %s; %s of the partition is old values."
                .formatted(p, Words.time(idle), Words.percent(census.replaced(p))),
            "Write any record to that partition.");
      }
    }
    return check.ok(
        "A segment rolls after "
            + Words.time(roll)
            + " or "
            + Words.size(segment)
            + ", and is compacted only then.");
  }

  Finding savings(Census census) {
    long all = 0;
    long saved = 0;
    boolean overdue = false;
    for (int p = 0; p < census.bytes.length; p++) {
      long size = patient.sizes().getOrDefault(p, census.bytes[p]);
      long old = Math.round(size * census.replaced(p));
      all += size;
      saved += old;
      // A cleaner that keeps up leaves the active segment, and by default half of the rest.
      overdue |= old - patient.setting("segment.bytes", 1 << 30) > 0.6 * size;
    }
    String detail =
        "Compaction would save about %s of %s (%s)."
            .formatted(
                Words.size(saved),
                Words.size(all),
                Words.percent(all == 0 ? 0 : (double) saved / all));
    return overdue && patient.setting("min.compaction.lag.ms", 0) == 0
        ? patient
            .check("savings")
            .problem(detail, "Lower min.cleanable.dirty.ratio, and check the cleaner with --jmx.")
        : patient.check("savings").ok(detail);
  }
}

package lastword.cli.doctor;

import lastword.cli.kafka.Groups;
import lastword.cli.terminal.Words;
import lastword.compaction.Staleness;

/** Whether a consumer group will see every record that it needs. It is warned half way. */
final class ReaderChecks {
  private ReaderChecks() {}

  static Finding tombstones(Patient patient, Groups.Lag lag) {
    Finding.Check check = patient.check("group-lag");
    if (lag.records() == 0) {
      return check.ok("Group " + lag.group() + " is caught up.");
    }
    long retention = patient.setting("delete.retention.ms", 86_400_000);
    long left = lag.millisBeforeGap(patient.now(), retention);
    String behind =
        "Group %s is %s and %s behind, and delete.retention.ms is %s"
            .formatted(
                lag.group(),
                Words.count(lag.records(), "record"),
                Words.time(lag.millisBehind(patient.now())),
                Words.time(retention));
    if (left <= 0) {
      return check.problem(
          behind + ": it may have missed deletes.",
          "Rebuild its state from the start (a lastword sink follows on.gap), and raise"
              + " delete.retention.ms.");
    }
    if (left < Staleness.allowance(retention) / 2) {
      return check.problem(
          behind + ": it may miss deletes in " + Words.time(left) + ".",
          "Let it catch up, or raise delete.retention.ms now.");
    }
    if (lag.oldestUnread() == null || Long.valueOf(0).equals(lag.cleanedSince())) {
      return check.unknown(
          behind + ", but the age of its first unread records cannot be seen.",
          "If it has been away for longer than that, rebuild its state.");
    }
    return check.ok(behind + ".");
  }

  /** {@code recordBytes} is a record's mean size on disk, or 0 if unknown. */
  static Finding retention(Patient patient, Groups.Lag lag, long recordBytes) {
    Finding.Check check = patient.check("group-offsets");
    String group = "Group " + lag.group();
    if (lag.purged() > 0) {
      return check.problem(
          group + " lost " + Words.count(lag.purged(), "offset") + ", purged before it read them.",
          "Rebuild its state, or reset its offsets; then raise the topic's retention.");
    }
    long time = patient.setting("retention.ms", -1);
    long behind = lag.millisBehind(patient.now());
    if (patient.expires() && time >= 0 && behind > time / 2) {
      return check.problem(
          "%s is %s behind, and retention.ms is %s: unread records will soon be purged."
              .formatted(group, Words.time(behind), Words.time(time)),
          "Let it catch up, or raise retention.ms now.");
    }
    long room = patient.setting("retention.bytes", -1);
    if (patient.expires()
        && room >= 0
        && lag.records() * recordBytes / patient.topic().partitions() > room / 2) {
      return check.problem(
          "%s has about %s to read, and retention.bytes is %s a partition: unread records will soon be purged."
              .formatted(group, Words.size(lag.records() * recordBytes), Words.size(room)),
          "Let it catch up, or raise retention.bytes now.");
    }
    return check.ok(group + " has lost nothing to retention.");
  }
}

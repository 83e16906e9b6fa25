package lastword.cli.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import lastword.cli.database.Session;
import lastword.compaction.topic.TopicInfo;
import lastword.partitioner.KeyRule;
import lastword.postgres.shape.Column;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The table, topic and copy of one comparison, and which of their columns count. */
final class Sides {
  final Subject subject;
  final TopicInfo topic;
  final Rows table;
  final Records records;
  final @Nullable Copy copy;

  /** The columns that the sink has seen values of and did not write, as under fields.exclude. */
  final Set<String> declined = new TreeSet<>();

  private final KeyRule rule;

  Sides(Subject subject, TopicInfo topic, Session from, @Nullable Copy copy) {
    this.subject = subject;
    this.topic = topic;
    this.copy = copy;
    table = subject.rows(from);
    records = new Records(subject.columns(), subject.style());
    rule = KeyRule.named(subject.entry().keys().partitioner());
  }

  boolean comparedInTopic(String column) {
    return !records.unreadable().contains(column);
  }

  boolean comparedInCopy(String column) {
    return !declined.contains(column);
  }

  Suspect.Digests digests(@Nullable Row row) {
    if (row == null) {
      return Suspect.Digests.ABSENT;
    }
    long forTopic = row.digest(this::comparedInTopic);
    boolean same = declined.isEmpty() && records.unreadable().isEmpty();
    return new Suspect.Digests(forTopic, same ? forTopic : row.digest(this::comparedInCopy));
  }

  @Nullable Row row(ConsumerRecord<byte[], byte[]> record) {
    return record.value() == null ? null : records.read(record);
  }

  /**
   * Whether the record lies where the source would write its key. One that it never would is at
   * home anywhere.
   */
  boolean atHome(ConsumerRecord<byte[], byte[]> record) {
    int partitions = subject.entry().keys().partitions();
    byte[] key = record.key();
    try {
      byte[] placed = rule == KeyRule.MODULO ? subject.codec().firstColumn(key) : key;
      return rule.partition(placed, partitions) == record.partition();
    } catch (IllegalArgumentException unplaceable) {
      return true;
    }
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>();
    List<String> unsent =
        subject.table().columns().stream()
            .filter(c -> !c.generated() && !subject.columns().contains(c))
            .map(Column::name)
            .toList();
    if (!unsent.isEmpty()) {
      notes.add("Not compared, as the source does not send them: " + String.join(", ", unsent));
    }
    if (!records.unreadable().isEmpty()) {
      notes.add(
          "Not compared in the topic, as only its converter reads them: "
              + String.join(", ", records.unreadable()));
    }
    if (!declined.isEmpty()) {
      notes.add(
          "Not compared in the copy, as its sink leaves them out: " + String.join(", ", declined));
    }
    if (copy != null && copy.shared) {
      notes.add(
          "Other topics fill the copy too, so rows that this topic never had are not compared.");
    }
    return notes;
  }
}

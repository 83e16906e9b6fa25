package lastword.sink.state;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import lastword.sink.lane.Lane;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatement;

/** One connector's rows for partitions. */
public final class Offsets {
  private static final String ROW =
      "topic, partition, epoch, next_offset, topic_id, trusted_at_ms, sweep_owed";

  private static final String CLAIM =
      """
      insert into lastword_offsets as o
        (connector, topic, partition, version, epoch, next_offset, group_offset, topic_id, trusted_at_ms, sweep_owed)
      select :connector, topic, partition, :version, 1,
        case when exists(select from lastword_offsets b where connector = :connector and b.topic = c.topic and taken_over)
          then group_offset else -1 end,
        group_offset, '',
        coalesce((select max(trusted_at_ms) from lastword_offsets b
                  where connector = :connector and b.topic = c.topic and b.partition = -1), 0),
        false
      from unnest(:topics, :partitions, :offsets) c(topic, partition, group_offset) order by topic, partition
      on conflict (connector, topic, partition, route) do update set epoch = o.epoch + 1
      returning %s
      """
          .formatted(ROW);

  private static final String ADVANCE =
      """
      update lastword_offsets o
      set next_offset = n.next, topic_id = n.id, trusted_at_ms = n.trusted, sweep_owed = n.owed
      from unnest(?, ?, ?, ?, ?, ?, ?, ?, ?)
        n(topic, partition, epoch, before, trusted_before, next, id, trusted, owed)
      where connector = ? and o.topic = n.topic and o.partition = n.partition
        and o.epoch = n.epoch and o.next_offset = n.before and o.trusted_at_ms = n.trusted_before
      """;

  /** A task that froze inside a batch would hold its rows until its host died. */
  private static final String EVICT =
      """
      select pg_terminate_backend(pid) from pg_stat_activity
      where application_name = :purpose and usename = current_user and backend_xid in (
        select xmax from lastword_offsets
        where connector = :connector and (topic, partition) in (select * from unnest(:topics, :partitions)))
      """;

  private final String connector;

  public Offsets(String connector) {
    this.connector = connector;
  }

  /** Raises the epochs, so that no earlier owner can write. */
  List<StoredOffset> claim(Handle tx, List<Lane> lanes) {
    StateTable.lock(tx, connector);
    return forPartitions(tx.createQuery(CLAIM), lanes.stream().map(lane -> lane.partition).toList())
        .bind("version", StateTable.VERSION)
        .bindArray("offsets", Long.class, lanes.stream().map(Lane::groupOffset).toList())
        .map((r, context) -> row(r))
        .list();
  }

  void evictWriters(Handle tx, List<Lane> lanes) {
    forPartitions(tx.createQuery(EVICT), lanes.stream().map(lane -> lane.partition).toList())
        .bind("purpose", Link.Purpose.WRITE.label)
        .mapTo(Boolean.class)
        .list();
  }

  List<StoredOffset> read(Handle tx) {
    return !StateTable.exists(tx)
        ? List.of()
        : tx.createQuery(
                "select " + ROW + " from lastword_offsets where connector = ? and partition >= 0")
            .bind(0, connector)
            .map((r, context) -> row(r))
            .list();
  }

  /** It holds only if every row still has the epoch and offset of {@code before}. */
  Link.Opening advance(List<StoredOffset> before, List<StoredOffset> after) {
    int rows = before.size();
    String[] topics = new String[rows];
    int[] partitions = new int[rows];
    long[] epochs = new long[rows];
    long[][] offsets = new long[2][rows];
    long[][] trusted = new long[2][rows];
    String[] ids = new String[rows];
    boolean[] owed = new boolean[rows];
    for (int i = 0; i < rows; i++) {
      StoredOffset was = before.get(i);
      StoredOffset now = after.get(i);
      topics[i] = was.partition().topic();
      partitions[i] = was.partition().partition();
      epochs[i] = was.epoch();
      offsets[0][i] = was.next();
      offsets[1][i] = now.next();
      trusted[0][i] = was.trustedAt();
      trusted[1][i] = now.trustedAt();
      ids[i] = now.topicId();
      owed[i] = now.sweepOwed();
    }
    return new Link.Opening(
        ADVANCE,
        List.of(
            topics,
            partitions,
            epochs,
            offsets[0],
            trusted[0],
            offsets[1],
            ids,
            trusted[1],
            owed,
            connector),
        rows);
  }

  /** Until this transaction ends, no task applies a record of the topic or claims a partition. */
  public void lockTopic(Handle tx, String topic) {
    StateTable.lock(tx, connector);
    tx.execute(
        "select from lastword_offsets where connector = ? and topic = ? order by partition for"
            + " update",
        connector,
        topic);
  }

  /** Has the topic read again. Where its table is empty, nothing can have been missed before. */
  public void restart(Handle tx, String topic, boolean tableIsEmpty) {
    update(
        tx,
        topic,
        "taken_over = false" + (tableIsEmpty ? ", trusted_at_ms = null" : ""),
        "partition = -1");
    update(
        tx,
        topic,
        "next_offset = -1, group_offset = null"
            + (tableIsEmpty ? ", topic_id = '', trusted_at_ms = 0, sweep_owed = false" : ""),
        "partition >= 0");
  }

  /**
   * The table's rows are of an unknown age. The binding's row passes that on to partitions claimed
   * later.
   */
  public void distrust(Handle tx, String topic) {
    update(tx, topic, "trusted_at_ms = " + StoredOffset.NEVER, "true");
  }

  public void oweSweep(Handle tx, String topic) {
    update(tx, topic, "sweep_owed = true", "partition >= 0");
  }

  /**
   * Whether the other connector reads this very topic, and not one of its name in another cluster.
   */
  public boolean sharesTopic(Handle tx, String other, String topic, String topicId) {
    return tx.select(
            "select exists(select from lastword_offsets where connector = ? and topic = ? and"
                + " topic_id = ?)",
            other,
            topic,
            topicId)
        .mapTo(Boolean.class)
        .one();
  }

  private void update(Handle tx, String topic, String set, String where) {
    tx.execute(
        "update lastword_offsets set %s where connector = ? and topic = ? and %s"
            .formatted(set, where),
        connector,
        topic);
  }

  /** Has the partitions that are not begun go on from where the consumer group was. */
  public void takeOver(Handle tx, String topic) {
    update(tx, topic, "next_offset = group_offset", "next_offset = -1 and group_offset >= 0");
  }

  /** Sets one offset for an operator. */
  public void set(Handle tx, TopicPartition partition, long next) {
    tx.execute(
        """
        insert into lastword_offsets as o
          (connector, topic, partition, version, epoch, next_offset, topic_id, trusted_at_ms, sweep_owed)
        values (?, ?, ?, ?, 1, ?, '', 0, false)
        on conflict (connector, topic, partition, route)
        do update set epoch = o.epoch + 1, next_offset = excluded.next_offset, group_offset = null
        """,
        connector,
        partition.topic(),
        partition.partition(),
        StateTable.VERSION,
        next);
  }

  public List<TopicPartition> partitions(Handle tx) {
    return read(tx).stream().map(StoredOffset::partition).toList();
  }

  private <S extends SqlStatement<S>> S forPartitions(
      S statement, List<TopicPartition> partitions) {
    return statement
        .bind("connector", connector)
        .bindArray("topics", String.class, partitions.stream().map(TopicPartition::topic).toList())
        .bindArray(
            "partitions",
            Integer.class,
            partitions.stream().map(TopicPartition::partition).toList());
  }

  private static StoredOffset row(ResultSet r) throws SQLException {
    return new StoredOffset(
        new TopicPartition(r.getString(1), r.getInt(2)),
        r.getLong(3),
        r.getLong(4),
        r.getString(5),
        r.getLong(6),
        r.getBoolean(7));
  }
}

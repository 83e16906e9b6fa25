package lastword.compaction;

import static lastword.compaction.Records.bytes;
import static lastword.compaction.Records.contents;
import static lastword.compaction.Records.entry;
import static lastword.compaction.Records.value;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowsTest {
  /** Every key's home is partition 1. */
  private static Rows rows(List<byte[]> entries) {
    Rows rows = new Rows(0, entry -> Entry.partition(entry) == 1);
    rows.table.keepTombstones(true);
    entries.forEach(entry -> rows.put(entry, Rows.Changes.IGNORED));
    return rows;
  }

  private static void assertInEitherOrder(byte[] a, byte[] b, String value, int split) {
    for (Rows rows : List.of(rows(List.of(a, b)), rows(List.of(b, a)))) {
      assertThat(value(rows.table.get(bytes("k")))).isEqualTo(value);
      assertThat(rows.splitKeys()).isEqualTo(split);
    }
  }

  @Test
  void withinAPartitionTheOffsetDecidesAndNotTheTimestamp() {
    assertThat(contents(rows(List.of(entry("k", "a", 0, 0, 9), entry("k", "b", 0, 1, 1))).table))
        .isEqualTo(Map.of("k", "b"));
  }

  @Test
  void betweenPartitionsTheNewestWins() {
    assertInEitherOrder(entry("k", "old", 1, 5, 1), entry("k", "new", 0, 0, 2), "new", 1);
    assertInEitherOrder(entry("k", "old", 0, 5, 1), entry("k", null, 1, 0, 2), null, 1);
    assertInEitherOrder(entry("k", null, 1, 5, 1), entry("k", "new", 0, 0, 2), "new", 0);
  }

  @Test
  void aTombstoneElsewhereLeavesTheValueAtHomeAndIsReported() {
    assertInEitherOrder(entry("k", "home", 1, 0, 1), entry("k", null, 0, 0, 2), "home", 1);
  }

  @Test
  void aKeyThatIsDeletedEverywhereIsNoLongerSplit() {
    Rows rows =
        rows(
            List.of(
                entry("k", "a", 0, 0, 1),
                entry("k", "b", 1, 0, 2),
                entry("k", null, 1, 1, 3),
                entry("k", null, 0, 1, 3)));
    assertThat(rows.entries()).isEmpty();
    assertThat(rows.splitKeys()).isZero();
  }

  @Test
  void anExpiredRecordHidesNoOtherAndItsKeysListenersHear() {
    Rows rows =
        rows(
            List.of(
                entry("k", "a", 0, 0, 1),
                entry("k", "b", 1, 4, 2),
                entry("kept", "c", 1, 5, 2),
                entry("old", "d", 1, 3, 2)));
    List<String> heard = new ArrayList<>();
    rows.expire(
        List.of(0L, 5L), (before, after) -> heard.add(value(before) + " to " + value(after)));
    assertThat(contents(rows.table)).isEqualTo(Map.of("k", "a", "kept", "c"));
    assertThat(heard).containsExactlyInAnyOrder("b to a", "d to null");
  }

  @Test
  void onlyRowsThatNobodySeesReuseAnEntrysArray() {
    byte[] first = entry("k", "a", 0, 0, 0);
    Rows rows = rows(List.of(first, entry("k", "b", 0, 1, 0)));
    assertThat(value(first)).isEqualTo("a");
    byte[] held = rows.table.get(bytes("k"));
    rows.put(entry("k", "cc", 0, 200, 0), Rows.Changes.UNSEEN);
    assertThat(rows.table.get(bytes("k"))).isSameAs(held);
    assertThat(Records.fields(held)).isEqualTo("k=cc at partition 0, offset 200, 0");
  }

  @Test
  void aFreshReaderAndARestoredOneAgreeWithOneThatSawItAllHappen() {
    for (int seed = 0; seed < 500; seed++) {
      Random random = new Random(seed);
      List<byte[]> log = new ArrayList<>();
      for (int time = 0; time < 30; time++) {
        log.add(
            entry(
                "k" + random.nextInt(5),
                random.nextInt(3) == 0 ? null : "v" + time,
                random.nextInt(2),
                time,
                time));
      }
      Rows running = rows(log);
      List<byte[]> stored = running.entries();
      Collections.shuffle(stored, random);
      int first = random.nextInt(2);
      log.sort(Comparator.comparingInt(entry -> Entry.partition(entry) ^ first));
      Rows loaded = rows(List.of());
      log.forEach(entry -> loaded.put(entry.clone(), Rows.Changes.UNSEEN));
      for (Rows other : List.of(rows(log), rows(stored), loaded)) {
        assertThat(other.table.size()).as("seed %d", seed).isEqualTo(running.table.size());
        assertThat(contents(other.table)).as("seed %d", seed).isEqualTo(contents(running.table));
        assertThat(other.splitKeys()).as("seed %d", seed).isEqualTo(running.splitKeys());
      }
    }
  }
}

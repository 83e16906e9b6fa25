package lastword.compaction;

import static lastword.compaction.Records.MURMUR2;
import static lastword.compaction.Records.ORIGIN;
import static lastword.compaction.Records.contents;
import static lastword.compaction.Records.entry;
import static lastword.compaction.Records.survey;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplicaTest {
  private static final long RETENTION = 1000;

  private final Replica replica = new Replica(ORIGIN, MURMUR2, 0);

  /** Caught up at time 100, with one record at offset 0. */
  @BeforeEach
  void load() {
    Survey first = survey(100, RETENTION, 1L);
    replica.note(first, 100);
    replica.resume(first);
    read(0, "v", 100);
    assertThat(replica.settle(Rows.Changes.IGNORED)).isEqualTo(first);
  }

  private static void apply(Replica to, long offset, String value, long now) {
    to.apply(0, new byte[][] {entry("k", value, 0, offset, 0)}, 1, now, Rows.Changes.IGNORED);
  }

  private void read(long offset, String value, long now) {
    apply(replica, offset, value, now);
    replica.reached(0, offset + 1, now);
  }

  @Test
  void missingOffsetsAreHarmlessOnlyWithinNineTenthsOfTheRetention() {
    read(5, "in time", 1000);
    assertThatThrownBy(() -> read(9, "late", 1001)).isInstanceOf(Cursor.Broken.class);
    assertThatThrownBy(() -> replica.reached(0, 9, 1001)).isInstanceOf(Cursor.Broken.class);
    assertThat(contents(replica.rows.table)).isEqualTo(Map.of("k", "in time"));
  }

  @Test
  void theFirstFetchIsTrustedUnderAnyRetention() {
    Replica fresh = new Replica(ORIGIN, MURMUR2, 0);
    fresh.note(survey(100, 0, 20L), 100);
    apply(fresh, 0, "a", 200);
    apply(fresh, 9, "b", 200);
    fresh.reached(0, 11, 200);
    assertThat(contents(fresh.rows.table)).isEqualTo(Map.of("k", "b"));
    assertThatThrownBy(() -> fresh.reached(0, 20, 201)).isInstanceOf(Cursor.Broken.class);
  }

  @Test
  void unbrokenOffsetsHideNoTombstoneHoweverLate() {
    replica.note(survey(50_000, RETENTION, 2L), 50_000);
    read(1, "late", 50_000);
    read(7, "trusted again", 50_900);
    assertThat(contents(replica.rows.table)).isEqualTo(Map.of("k", "trusted again"));
  }

  @Test
  void aSurveyThatIsNotReachedRenewsNothing() {
    replica.note(survey(900, RETENTION, 10L), 900);
    read(1, "a", 950);
    assertThat(replica.settle(Rows.Changes.IGNORED)).isNull();
    assertThatThrownBy(() -> read(9, "b", 1100)).isInstanceOf(Cursor.Broken.class);
  }

  @Test
  void aRaisedRetentionCountsOnlyOnceTheReaderHasCaughtUp() {
    replica.note(survey(5000, 1_000_000, 10L), 5000);
    assertThatThrownBy(() -> read(9, "a", 5000)).isInstanceOf(Cursor.Broken.class);
    IntStream.range(1, 10).forEach(offset -> read(offset, "b", 5000));
    replica.settle(Rows.Changes.IGNORED);
    read(20, "c", 500_000);
    assertThat(contents(replica.rows.table)).isEqualTo(Map.of("k", "c"));
  }

  @Test
  void aLogThatWasCutBackIsNoticed() {
    assertThatThrownBy(() -> replica.note(survey(200, RETENTION, 0L), 200))
        .isInstanceOf(Cursor.Broken.class);
    Survey next = survey(200, RETENTION, 1L);
    replica.note(next, 200);
    assertThat(replica.resume(next)).containsExactly(0L);
    assertThat(replica.settle(Rows.Changes.IGNORED)).isNull();
    assertThatThrownBy(() -> read(0, "another", 200)).isInstanceOf(Cursor.Broken.class);
    read(0, "v", 200);
    assertThat(replica.settle(Rows.Changes.IGNORED)).isEqualTo(next);
  }

  @Test
  void aLateSkipCallsForALaterSurveyButNotForEver() {
    Tickets tickets = new Tickets();
    Confirmation confirmation = new Confirmation(tickets);
    assertThat(confirmation.accepts(survey(tickets.begin(), RETENTION), 50)).isTrue();
    Survey first = survey(tickets.begin(), RETENTION);
    Survey meanwhile = survey(tickets.begin(), RETENTION);
    assertThat(confirmation.accepts(first, 5000)).isFalse();
    assertThat(confirmation.accepts(meanwhile, 5000)).isFalse();
    assertThat(confirmation.accepts(survey(tickets.begin(), RETENTION), 5000)).isFalse();
    assertThat(confirmation.accepts(survey(tickets.begin(), RETENTION), 5000)).isTrue();
  }

  @Test
  void aSnapshotFromTheFutureIsOfUnknownAge() {
    Replica restored = Replica.from(replica.head(0), MURMUR2, 99);
    assertThat(restored.head(0).cursors()).singleElement().returns(0L, Cursor.Stored::trustedAt);
  }
}

package lastword.compaction;

import static lastword.compaction.Records.MURMUR2;
import static lastword.compaction.Records.ORIGIN;
import static lastword.compaction.Records.contents;
import static lastword.compaction.Records.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.stored.FormatException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotTest {
  private static final Snapshot.Head HEAD =
      new Snapshot.Head(
          ORIGIN,
          new CatalogEntry.Keys(List.of("id"), "plain", "id", "murmur2", 2),
          86_400_000,
          1_700_000_000_000L,
          List.of(
              new Cursor.Stored(301, 1_700_000_000_000L, 300, 4_000_000_000L),
              new Cursor.Stored(9, 1_700_000_000_001L, 7, 5)),
          4);
  private static final List<byte[]> ENTRIES =
      List.of(
          entry("user1", "Away", 0, 300, 1_699_999_999_000L),
          entry("", "", 1, 0, -1),
          entry("user2", "stray", 0, 2, 1000),
          entry("user2", "Active", 1, 7, 2000));

  private static byte[] write(Snapshot snapshot) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    snapshot.write(out, "profiles", "kafka:9092");
    return out.toByteArray();
  }

  private static Replica read(byte[] file) throws IOException {
    return Snapshot.read(new ByteArrayInputStream(file), "profiles", MURMUR2).replica();
  }

  @Test
  void readsTheFileThatTheFirstReleaseWroteAndItsOwn() throws IOException {
    try (InputStream fixture = getClass().getResourceAsStream("snapshot-v1.bin")) {
      for (byte[] file : List.of(fixture.readAllBytes(), write(new Snapshot(HEAD, ENTRIES)))) {
        Replica replica = read(file);
        assertThat(replica.head(4)).isEqualTo(HEAD);
        assertThat(replica.rows.entries())
            .map(Records::fields)
            .containsExactlyInAnyOrderElementsOf(ENTRIES.stream().map(Records::fields).toList());
        assertThat(contents(replica.rows.table))
            .isEqualTo(Map.of("user1", "Away", "user2", "Active", "", ""));
      }
    }
  }

  @Test
  void aCursorOfThatFileKnowsItsLastRecordAgain() throws IOException {
    try (InputStream fixture = getClass().getResourceAsStream("snapshot-v1.bin")) {
      List<byte[]> stored = read(fixture.readAllBytes()).rows.entries();
      for (byte[] fetched : ENTRIES) {
        CRC32C sum = new CRC32C();
        stored.stream()
            .filter(entry -> Records.fields(entry).equals(Records.fields(fetched)))
            .forEach(sum::update);
        long offset = Entry.offset(fetched);
        Cursor cursor = new Cursor(0, new Cursor.Stored(offset + 1, 0, offset, sum.getValue()));
        assertThat(cursor.accept(fetched, 0, 1)).as("is new").isFalse();
      }
    }
  }

  @Test
  void everyCutAndEveryFlippedBitIsNoticed() throws IOException {
    byte[] good = write(new Snapshot(HEAD, ENTRIES));
    List<byte[]> bad = new ArrayList<>(List.of(Arrays.copyOf(good, good.length + 1)));
    for (int at = 0; at < good.length; at++) {
      bad.add(Arrays.copyOf(good, at));
      for (int bit = 0; bit < 8; bit++) {
        byte[] flipped = good.clone();
        flipped[at] ^= (byte) (1 << bit);
        bad.add(flipped);
      }
    }
    bad.forEach(file -> assertThatThrownBy(() -> read(file)).isInstanceOf(FormatException.class));
  }

  @Test
  void aNewerVersionIsRefusedByName() throws IOException {
    byte[] file = write(new Snapshot(HEAD, ENTRIES));
    file[11] = 2;
    assertThatThrownBy(() -> read(file)).hasMessageContaining("format version 2");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 5000})
  void entriesOfAnySizeCrossBlocks(int count) throws IOException {
    Replica replica = Replica.from(HEAD, MURMUR2, Long.MAX_VALUE);
    for (int i = 0; i < count; i++) {
      replica.rows.put(
          entry("k" + i, "v".repeat(i % 1000 == 0 ? 300_000 + i : i % 400)), Rows.Changes.IGNORED);
    }
    assertThat(contents(read(write(Snapshot.of(replica))).rows.table))
        .isEqualTo(contents(replica.rows.table))
        .hasSize(count);
  }
}

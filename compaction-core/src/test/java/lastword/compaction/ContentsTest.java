package lastword.compaction;

import static lastword.compaction.Records.MURMUR2;
import static lastword.compaction.Records.ORIGIN;
import static lastword.compaction.Records.contents;
import static lastword.compaction.Records.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.kafka.common.serialization.Serdes;
import org.junit.jupiter.api.Test;

class ContentsTest {
  private final Contents<String, String> contents =
      new Contents<>(new Codec<>("t", Serdes.String(), Serdes.String()), new Counts());

  private void put(Replica replica, String value, long offset) {
    byte[] entry = contents.shared(entry("k", value, 0, offset, 0));
    contents.change(replica, changes -> replica.rows.put(entry, changes));
  }

  @Test
  void aRebuildLeavesTheEntriesThatItSharesWithReadsAsTheyAre() {
    Replica first = new Replica(ORIGIN, MURMUR2, 0);
    put(first, "a", 0);
    contents.change(first, changes -> contents.show(first));
    Replica second = new Replica(ORIGIN, MURMUR2, 0);
    put(second, "a", 0);
    put(second, "b", 1);
    assertThat(contents(contents.view().rows().table)).isEqualTo(Map.of("k", "a"));
    assertThat(contents(second.rows.table)).isEqualTo(Map.of("k", "b"));
  }
}

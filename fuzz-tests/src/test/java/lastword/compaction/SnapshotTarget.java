package lastword.compaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import lastword.compaction.stored.FormatException;
import lastword.fuzz.Target;
import lastword.partitioner.KeyRule;

/**
 * A snapshot is refused, or every entry of it can be read. Each line of the input becomes a block
 * with true checksums, which would otherwise stop all damage at the door.
 */
public final class SnapshotTarget implements Target {
  private static final String CURSOR = "{'next':9,'trustedAt':1,'lastOffset':7,'lastChecksum':5}";
  private static final String HEAD =
      "{'topic':'t','servers':'s','clusterId':'c','topicId':'i','deleteRetentionMs':1,"
          + "'caughtUpAt':1,'entries':%d,'partitions':[%s,%<s]}\n";

  @Override
  public List<byte[]> seeds() {
    return Target.texts(
        HEAD.formatted(3, CURSOR) + "\0\0\0\6\2k\0\1\2v\0\0\0\6\2k\1\1\3w\n\0\0\0\5\3j\1\2\4",
        HEAD.formatted(1, CURSOR) + "\0\0\0\44\2k\1\1\2" + "v".repeat(31),
        HEAD.formatted(1, CURSOR) + "\177\0\0\6\2k\0\1\2v",
        HEAD.formatted(500_000_000, CURSOR));
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write("lastword\0\0\0\1".getBytes(ISO_8859_1));
    Blocks blocks = new Blocks();
    for (String line : new String(input, ISO_8859_1).split("\n", -1)) {
      blocks.write(line.getBytes(ISO_8859_1), line.length(), file);
    }
    Replica replica;
    try {
      replica =
          Snapshot.read(
                  new ByteArrayInputStream(file.toByteArray()), "t", new Placement(KeyRule.MURMUR2))
              .replica();
    } catch (FormatException refused) {
      return false;
    }
    for (byte[] entry : replica.rows.entries()) {
      assertThat(Entry.partition(entry)).isBetween(0, replica.positions().size() - 1);
      assertThat(Entry.key(entry).length + Entry.value(entry).length).isLessThan(entry.length);
    }
    return true;
  }
}

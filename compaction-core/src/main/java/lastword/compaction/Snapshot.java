package lastword.compaction;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.stored.Document;
import lastword.compaction.stored.FormatException;
import org.jspecify.annotations.Nullable;

/**
 * A replica at one moment, and its file: the eight letters {@code lastword}, the format version as
 * four bytes, a block that holds the head as JSON, and blocks of entries. In those, each entry
 * follows its length of four bytes. Numbers are big-endian.
 */
record Snapshot(Head head, List<byte[]> entries) {
  private static final byte[] MAGIC = "lastword".getBytes(UTF_8);
  private static final int VERSION = 1;
  private static final int BLOCK_BYTES = 256 << 10;

  /** All but the entries, of which it has the count. */
  record Head(
      Survey.Origin origin,
      CatalogEntry.@Nullable Keys keys,
      long retention,
      long caughtUpAt,
      List<Cursor.Stored> cursors,
      int entries) {}

  /** {@code servers} is where the cache that wrote it was pointed. */
  record Restored(Replica replica, String servers) {}

  static Snapshot of(Replica replica) {
    List<byte[]> entries = replica.rows.entries();
    return new Snapshot(replica.head(entries.size()), entries);
  }

  void write(OutputStream out, String topic, String servers) throws IOException {
    out.write(ByteBuffer.allocate(MAGIC.length + 4).put(MAGIC).putInt(VERSION).array());
    Blocks blocks = new Blocks();
    byte[] json = HeadJson.write(head, topic, servers);
    blocks.write(json, json.length, out);
    ByteBuffer block = ByteBuffer.allocate(BLOCK_BYTES);
    for (byte[] entry : entries) {
      if (block.remaining() < 4 + entry.length) {
        blocks.write(block.array(), block.position(), out);
        block =
            4 + entry.length > block.capacity()
                ? ByteBuffer.allocate(4 + entry.length)
                : block.clear();
      }
      block.putInt(entry.length).put(entry);
    }
    if (block.position() > 0) {
      blocks.write(block.array(), block.position(), out);
    }
  }

  /** Throws a {@link FormatException} for a file that is damaged, newer or of another topic. */
  static Restored read(InputStream in, String topic, Placement placement) throws IOException {
    byte[] start = in.readNBytes(MAGIC.length + 4);
    if (start.length < MAGIC.length + 4
        || !Arrays.equals(start, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
      throw new FormatException("It does not begin as a snapshot does.");
    }
    int version = ByteBuffer.wrap(start).getInt(MAGIC.length);
    if (version != VERSION) {
      throw new FormatException(
          "It has format version %d, and this release reads version %d."
              .formatted(version, VERSION));
    }
    Blocks blocks = new Blocks();
    int length = blocks.read(in);
    Document json = Document.parse("Its head", Arrays.copyOf(blocks.plain(), length));
    if (!json.string("topic").equals(topic)) {
      throw new FormatException("It is of another topic, " + json.string("topic") + ".");
    }
    Head head = HeadJson.read(json);
    // The table is sized by this count. LZ4 cannot pack more entries than this into a byte.
    if (head.entries() > 32L * in.available()) {
      throw new FormatException("It is cut short.");
    }
    Replica replica = Replica.from(head, placement, System.currentTimeMillis());
    for (int left = head.entries(); left > 0; ) {
      length = blocks.read(in);
      EntryBlock.check(blocks.plain(), length, head.cursors().size());
      left -= restore(blocks.plain(), length, replica.rows);
    }
    if (in.read() >= 0) {
      throw new FormatException("It goes on past its end.");
    }
    return new Restored(replica, json.string("servers"));
  }

  private static int restore(byte[] bytes, int length, Rows rows) {
    ByteBuffer block = ByteBuffer.wrap(bytes, 0, length);
    int count = 0;
    while (block.hasRemaining()) {
      count += restoreBatch(block, rows);
    }
    return count;
  }

  private static int restoreBatch(ByteBuffer block, Rows rows) {
    byte[][] batch = new byte[Table.BATCH][];
    int count = 0;
    for (; count < batch.length && block.hasRemaining(); count++) {
      batch[count] = new byte[block.getInt()];
      block.get(batch[count]);
    }
    rows.table.prefetch(batch, count);
    for (int i = 0; i < count; i++) {
      rows.put(batch[i], Rows.Changes.IGNORED);
    }
    return count;
  }
}

package lastword.source.stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import lastword.fuzz.Target;
import lastword.postgres.json.Tuple;

/** A message is refused, or a change's rows are exactly what its bytes say. */
public final class PgOutputTarget implements Target {
  /** As in the driver, where a header lies before the message. */
  private static final int HEADER = 25;

  @Override
  public List<byte[]> seeds() {
    return Stream.of(
            "42 00000000016b3748 0002f00000000000 000002e5",
            "43 00 00000000016b3748 00000000016b3778 0002f00000000000",
            "52 00004000 7300 7400 64 0002 01 696400 00000017 ffffffff 00 7600 00000019 ffffffff",
            "49 00004000 4e 0003 74 00000002 3432 6e 74 00000000",
            "55 00004000 4b 0002 74 00000001 31 6e 4e 0002 74 00000001 32 75",
            "44 00004000 4f 0002 74 00000001 31 74 00000003 616263",
            "54 00000002 00 00004000 00004001",
            "4d 01 00000000016b3748 6c00 00000000",
            "49 00004000 4e 0001 74 fffffffc",
            "55 00004000 4b 0001 6e 00 0001 6e")
        .map(hex -> HexFormat.of().parseHex(hex.replace(" ", "")))
        .toList();
  }

  @Override
  public boolean accepts(byte[] input) throws IOException {
    Message message;
    try {
      message =
          PgOutput.parse(
              ByteBuffer.allocate(HEADER + input.length)
                  .put(HEADER, input)
                  .position(HEADER)
                  .slice());
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageContaining("pgoutput");
      return false;
    }
    if (message instanceof Message.Change change) {
      // Without its new row an update would be taken for a delete.
      assertThat(change.after() == null).isEqualTo(input[0] == 'D');
      ByteArrayOutputStream again = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(again);
      out.writeByte(input[0]);
      out.writeInt((int) change.table());
      write(input[5] == 'K' ? 'K' : 'O', change.before(), out);
      write('N', change.after(), out);
      assertThat(again.toByteArray()).isEqualTo(input);
    }
    return true;
  }

  private static void write(char kind, Tuple row, DataOutputStream out) throws IOException {
    if (row == null) {
      return;
    }
    out.writeByte(kind);
    out.writeShort(row.width());
    for (int i = 0; i < row.width(); i++) {
      out.writeByte(row.has(i) ? 't' : row.start(i) == Tuple.NULL ? 'n' : 'u');
      if (row.has(i)) {
        out.writeInt(row.end(i) - row.start(i));
        out.write(row.data(), row.start(i), row.end(i) - row.start(i));
      }
    }
  }
}

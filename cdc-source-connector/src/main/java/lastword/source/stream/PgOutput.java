package lastword.source.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import lastword.postgres.TableName;
import lastword.postgres.json.Tuple;
import org.jspecify.annotations.Nullable;

/** Parses version 1 of the pgoutput protocol. */
final class PgOutput {
  private static final long POSTGRES_EPOCH_MILLIS = 946_684_800_000L;

  private PgOutput() {}

  /** Returns null for origins, types and logical messages: a marker counts only by its commit. */
  static @Nullable Message parse(ByteBuffer in) {
    try {
      return message(in);
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw damaged();
    }
  }

  private static IllegalArgumentException damaged() {
    return new IllegalArgumentException("A pgoutput message is cut short or damaged");
  }

  private static @Nullable Message message(ByteBuffer in) {
    byte kind = in.get();
    return switch (kind) {
      case 'B' ->
          new Message.Begin(in.getLong(), POSTGRES_EPOCH_MILLIS + in.getLong() / 1000, in.getInt());
      case 'C' -> new Message.Reached(in.getLong(in.position() + 1 + Long.BYTES));
      case 'I', 'U', 'D' -> change(kind, in);
      case 'R' -> relation(in);
      case 'T' -> truncate(in);
      case 'O', 'Y', 'M' -> null;
      default -> throw new IllegalArgumentException("Unknown pgoutput message " + kind);
    };
  }

  private static Message change(byte kind, ByteBuffer in) {
    long table = oid(in);
    byte first = in.get(in.position());
    Tuple before = kind != 'I' && (first == 'K' || first == 'O') ? tuple(first, in) : null;
    Tuple after = kind == 'D' ? null : tuple('N', in);
    if (in.hasRemaining() || (before == null && after == null)) {
      throw damaged();
    }
    return new Message.Change(table, before, after);
  }

  private static Tuple tuple(int mark, ByteBuffer in) {
    if (in.get() != mark) {
      throw damaged();
    }
    int[] bounds = new int[2 * Short.toUnsignedInt(in.getShort())];
    for (int i = 0; i < bounds.length; i += 2) {
      byte kind = in.get();
      switch (kind) {
        case 'n' -> bounds[i] = Tuple.NULL;
        case 'u' -> bounds[i] = Tuple.UNCHANGED;
        case 't' -> {
          int length = in.getInt();
          if (length < 0 || length > in.remaining()) {
            throw damaged();
          }
          bounds[i] = in.arrayOffset() + in.position();
          bounds[i + 1] = bounds[i] + length;
          in.position(in.position() + length);
        }
        default -> throw new IllegalArgumentException("Unknown kind of pgoutput value " + kind);
      }
    }
    return new Tuple(in.array(), bounds);
  }

  private static Message relation(ByteBuffer in) {
    long table = oid(in);
    TableName name = new TableName(string(in), string(in));
    in.get();
    List<Message.Attribute> attributes = new ArrayList<>();
    for (int left = in.getShort(); left > 0; left--) {
      boolean identity = (in.get() & 1) != 0;
      attributes.add(new Message.Attribute(string(in), oid(in), in.getInt(), identity));
    }
    return new Message.Relation(table, name, attributes);
  }

  private static Message truncate(ByteBuffer in) {
    int count = in.getInt();
    in.get();
    List<Long> tables = new ArrayList<>();
    while (tables.size() < count) {
      tables.add(oid(in));
    }
    return new Message.Truncate(tables);
  }

  private static long oid(ByteBuffer in) {
    return Integer.toUnsignedLong(in.getInt());
  }

  private static String string(ByteBuffer in) {
    int start = in.position();
    int length = 0;
    while (in.get() != 0) {
      length++;
    }
    return new String(in.array(), in.arrayOffset() + start, length, UTF_8);
  }
}

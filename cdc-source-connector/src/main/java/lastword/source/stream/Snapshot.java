package lastword.source.stream;

import java.sql.SQLException;
import java.util.Arrays;
import lastword.postgres.Database;
import org.jdbi.v3.core.Handle;

/** Which transactions a snapshot sees, from the text of {@code pg_current_snapshot()}. */
public final class Snapshot {
  private static final String CURRENT = "select pg_current_snapshot()::text";

  private final long xmin;
  private final long xmax;
  private final long[] running;

  private Snapshot(long xmin, long xmax, long[] running) {
    this.xmin = xmin;
    this.xmax = xmax;
    this.running = running;
  }

  public static Snapshot parse(String text) {
    String[] parts = text.split(":", -1);
    long[] running =
        parts[2].isEmpty()
            ? new long[0]
            : Arrays.stream(parts[2].split(",")).mapToLong(Long::parseLong).sorted().toArray();
    return new Snapshot(Long.parseLong(parts[0]), Long.parseLong(parts[1]), running);
  }

  public static Snapshot take(Handle handle) {
    return parse(handle.createQuery(CURRENT).mapTo(String.class).one());
  }

  public static Snapshot take(Database database) throws SQLException {
    return parse(database.text(CURRENT));
  }

  /** Whether it sees a committed transaction, given by the 32 bits that the stream has. */
  public boolean sees(int xid) {
    // A live xid is never more than 2^31 from xmax, so the signed distance supplies the epoch.
    long wide = xmax + (long) (xid - (int) xmax);
    return wide < xmax && Arrays.binarySearch(running, wide) < 0;
  }

  /** Every transaction before this one had ended. */
  public long xmin() {
    return xmin;
  }
}

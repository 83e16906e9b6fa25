package lastword.source.server;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import lastword.postgres.Failures;
import lastword.postgres.Sql;
import lastword.source.offset.Origin;
import lastword.source.stream.Lsn;

/** Which cluster this is, and which WAL it has been through. */
public final class History {
  private final String system;
  private final String database;
  private final long databaseOid;
  private final long timeline;

  /** Where each timeline ends, or has got to. */
  private final Map<Long, Long> ends = new HashMap<>();

  public History(Connection replication) throws SQLException {
    try (Statement statement = replication.createStatement()) {
      try (ResultSet identity = statement.executeQuery("IDENTIFY_SYSTEM")) {
        identity.next();
        system = identity.getString(1);
        timeline = identity.getLong(2);
        ends.put(timeline, Lsn.parse(identity.getString(3)));
        database = identity.getString(4);
      }
      try (ResultSet own =
          statement.executeQuery(
              "select oid from pg_catalog.pg_database where datname = current_database()")) {
        own.next();
        databaseOid = own.getLong(1);
      }
      if (timeline > 1) {
        readEarlierTimelines(statement);
      }
    }
  }

  private void readEarlierTimelines(Statement statement) throws SQLException {
    try (ResultSet file = statement.executeQuery("TIMELINE_HISTORY " + timeline)) {
      file.next();
      Matcher line = Pattern.compile("(?m)^(\\d+)\\s+(\\w+/\\w+)").matcher(file.getString(2));
      while (line.find()) {
        ends.put(Long.valueOf(line.group(1)), Lsn.parse(line.group(2)));
      }
    } catch (SQLException e) {
      // Some backup tools leave the file out. No earlier timeline can then be vouched for.
      if (!Failures.state(e).equals("58P01")) {
        throw e;
      }
    }
  }

  public Origin origin(long since, String publication) {
    return new Origin(system, database, databaseOid, timeline, since, publication);
  }

  /** How this database differs from the one that was read up to {@code lsn}, if it does. */
  public Optional<String> departure(Origin read, long lsn) {
    return stranger(read.system(), read.database())
        .or(
            () ->
                Optional.of("was dropped and made again since it was read, as by a restore")
                    .filter(remade -> read.databaseOid() != 0 && read.databaseOid() != databaseOid))
        .or(
            () ->
                lsn <= end(read.timeline())
                    ? Optional.empty()
                    : Optional.of(
                        "has no position %s on timeline %d, up to which it was read: it was restored, or failed over and lost commits"
                            .formatted(Lsn.format(lsn), read.timeline())));
  }

  public long timeline() {
    return timeline;
  }

  /** Where a timeline ends, or has got to; -1 for one that this database has not been on. */
  public long end(long ofTimeline) {
    return ends.getOrDefault(ofTimeline, -1L);
  }

  public Optional<String> stranger(String knownSystem, String knownDatabase) {
    if (!system.equals(knownSystem)) {
      return Optional.of(
          "is in another cluster than the one that was read (system identifier %s, not %s)"
              .formatted(system, knownSystem));
    }
    return database.equals(knownDatabase)
        ? Optional.empty()
        : Optional.of("is not %s, which was read".formatted(Sql.display(knownDatabase)));
  }
}

package lastword.cli.database;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import lastword.postgres.Endpoint;
import lastword.postgres.Failures;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import lastword.postgres.shape.Shapes;
import lastword.postgres.shape.TableSelection;
import lastword.postgres.shape.TableShape;
import org.jdbi.v3.core.Handle;

/** A database and tables that were found fit to be mirrored. */
public final class Source {
  private final Login login;
  private final String patterns;
  private final Identity identity;
  private final TableSelection.Result selected;
  private final List<Slot> slots;

  private Source(Login login, String patterns, TableSelection selection, Handle handle) {
    this.login = login;
    this.patterns = patterns;
    checkServer(login.endpoint(), handle);
    identity = Identity.read(handle);
    selected = selection.resolve(handle);
    slots = Slot.list(handle);
  }

  /** Throws a {@link Refusal} that names the first thing wrong. */
  public static Source check(Login login, String patterns) {
    TableSelection selection = TableSelection.parse(patterns, "");
    Source source = login.read(handle -> new Source(login, patterns, selection, handle));
    String database = login.endpoint().database();
    source
        .selected
        .objection(database)
        .ifPresent(
            objection -> {
              throw new Refusal(inOurWords(objection));
            });
    if (source.tables().isEmpty()) {
      throw new Refusal(TableSelection.unknown(selection.include().get(0), database));
    }
    checkReplicationLogin(login.endpoint());
    return source;
  }

  public Login login() {
    return login;
  }

  public String patterns() {
    return patterns;
  }

  public String id() {
    return identity.lasting();
  }

  public List<TableShape> tables() {
    return selected.tables();
  }

  /** lastword's slots in this database at the time of the check. */
  public List<Slot> slots() {
    return slots;
  }

  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    selected.skipped().forEach(why -> warnings.add("Not mirrored: " + inOurWords(why)));
    selected.unmatched().forEach(pattern -> warnings.add(pattern + " matches no table yet."));
    return warnings;
  }

  Identity identity() {
    return identity;
  }

  /** The command has no setting of that name. */
  private static String inOurWords(String advice) {
    return advice.replace("list it in tables.exclude", "leave it out of --tables");
  }

  private static void checkServer(Endpoint endpoint, Handle handle) {
    int version = Shapes.serverVersion(handle);
    if (version < 14) {
      throw new Refusal(
          "Postgres at %s is version %d, and lastword needs 14 or newer. Upgrade it."
              .formatted(endpoint.hosts(), version));
    }
    String level = handle.createQuery("show wal_level").mapTo(String.class).one();
    if (!level.equals("logical")) {
      throw new Refusal(
          "Postgres at %s has wal_level = %s. Run ALTER SYSTEM SET wal_level = logical, and restart it."
              .formatted(endpoint.hosts(), level));
    }
    if (handle.createQuery("select pg_is_in_recovery()").mapTo(Boolean.class).one()) {
      throw new Refusal(
          "Postgres at %s is a standby. Give the primary in --from.".formatted(endpoint.hosts()));
    }
  }

  /** Hosted databases grant replication in ways of their own, so only a login can tell. */
  private static void checkReplicationLogin(Endpoint endpoint) {
    try {
      endpoint.connectForReplication().close();
    } catch (SQLException e) {
      throw new Refusal(
          Failures.state(e).equals("42501")
              ? "The user %1$s may not read the log of changes. Run ALTER ROLE %1$s REPLICATION."
                  .formatted(Sql.display(endpoint.user()))
              : Failures.explain(endpoint, e));
    }
  }
}

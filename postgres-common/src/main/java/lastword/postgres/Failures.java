package lastword.postgres;

import java.io.EOFException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Decides whether an error of the database will pass, and puts it into words. */
public final class Failures {
  /**
   * Connection, rollback, resources, operator and system; then read-only, timed out, in use and
   * locked.
   */
  private static final List<String> PASSING =
      List.of("08", "40", "53", "57", "58", "25006", "25P03", "55006", "55P03");

  /** The driver's state for a login that it cannot make: no password, or no TLS. */
  private static final String REJECTED = "08004";

  /** What a type's input function raises, in words that quote the value. 2200H is a sequence's. */
  private static final Pattern QUOTING = Pattern.compile("22(?!00H)...|42601|XX000");

  /** From the first quotation mark to the last, in any of the server's languages. */
  private static final Pattern QUOTED = Pattern.compile("(?s)[\"«»„“”「」].*[\"«»„“”「」]");

  private Failures() {}

  /** The first exception in the chain that has an SQLSTATE, else the first of the driver's. */
  public static @Nullable SQLException sqlCause(Throwable failure) {
    SQLException found = null;
    for (Throwable t = failure; t != null; t = t.getCause()) {
      if (t instanceof PSQLException sql && sql.getSQLState() != null) {
        return sql;
      }
      if (found == null && t instanceof SQLException sql) {
        found = sql;
      }
    }
    return found;
  }

  /** The SQLSTATE behind a failure, or the empty string. */
  public static String state(Throwable failure) {
    SQLException cause = sqlCause(failure);
    return cause == null || cause.getSQLState() == null ? "" : cause.getSQLState();
  }

  /** Whether the same work may succeed later with no one's help. */
  public static boolean passes(Throwable failure) {
    String state = state(failure);
    if (state.isEmpty()) {
      SQLException cause = sqlCause(failure);
      // The pool's own words for having no connection to give, and for one that it has evicted.
      return cause instanceof SQLTransientConnectionException
          || (cause != null && "Connection is closed".equals(cause.getMessage()));
    }
    return PASSING.stream().anyMatch(state::startsWith)
        && !state.equals(REJECTED)
        && !isTlsRefusal(failure);
  }

  /** One line with the cause and, where it is known, the fix. It holds no password. */
  public static String explain(Endpoint endpoint, Throwable failure) {
    String state = state(failure);
    String said = message(failure);
    if (causedBy(failure, UnknownHostException.class)) {
      return "The host name in %s is unknown. Check the database URL.".formatted(endpoint.hosts());
    }
    if (isTlsRefusal(failure)) {
      return "No trusted TLS connection to Postgres at %s: %s. Check the URL's host, sslmode and sslrootcert."
          .formatted(endpoint.hosts(), said);
    }
    if (causedBy(failure, ConnectException.class) || state.equals("08001")) {
      String why = causedBy(failure, ConnectException.class) ? "connection refused" : said;
      return "Cannot reach Postgres at %s (%s). Check that it is running, and the URL's host and port."
          .formatted(endpoint.hosts(), why);
    }
    if (state.equals("28P01") && ConnectionUrl.isReference(endpoint.password())) {
      return "The password of user %s %s".formatted(endpoint.user(), ConnectionUrl.UNRESOLVED);
    }
    if (state.equals("28P01")) {
      return "Postgres at %s refused the password of user %s. Check the user and the password."
          .formatted(endpoint.hosts(), endpoint.user());
    }
    if (state.equals(REJECTED) && endpoint.password() == null && said.contains("password")) {
      return "Postgres at %s wants a password for user %s. Give one in the URL or beside it."
          .formatted(endpoint.hosts(), endpoint.user());
    }
    if (state.startsWith("28")) {
      return "Postgres at %s refused the login: %s. Check the user and the server's pg_hba.conf."
          .formatted(endpoint.hosts(), said);
    }
    if (state.equals("3D000")) {
      return "Postgres at %s has no database %s. Create it, or correct the URL."
          .formatted(endpoint.hosts(), Sql.display(endpoint.database()));
    }
    return "Postgres at %s: %s.".formatted(endpoint, said);
  }

  /** The error's first line, without the row values that Postgres quotes there or in the detail. */
  public static String message(Throwable failure) {
    Throwable cause = Objects.requireNonNullElse(sqlCause(failure), failure);
    ServerErrorMessage server =
        cause instanceof PSQLException sql ? sql.getServerErrorMessage() : null;
    String text = server == null ? cause.getMessage() : server.getMessage();
    if (server != null && text != null && QUOTING.matcher(state(cause)).matches()) {
      text = QUOTED.matcher(text).replaceFirst("...").replaceFirst("(?s): .*", "");
    }
    String line = text == null ? "" : text.lines().findFirst().orElse("");
    return line.isEmpty() ? cause.getClass().getSimpleName() : line.replaceFirst("\\.$", "");
  }

  /** A handshake that the server breaks off, as when it restarts, is no refusal. */
  private static boolean isTlsRefusal(Throwable failure) {
    String said = message(failure);
    return said.contains("could not be verified by hostnameverifier")
        || said.contains("SSL root certificate")
        || (causedBy(failure, SSLHandshakeException.class)
            && !causedBy(failure, EOFException.class)
            && !causedBy(failure, SocketException.class));
  }

  private static boolean causedBy(Throwable failure, Class<? extends Throwable> kind) {
    for (Throwable t = failure; t != null; t = t.getCause()) {
      if (kind.isInstance(t)) {
        return true;
      }
    }
    return false;
  }
}

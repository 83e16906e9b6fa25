package lastword.postgres;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Pattern;

/** The only ways in which a name or a value becomes part of a statement's text. */
public final class Sql {
  private static final Pattern PLAIN = Pattern.compile("[a-z_][a-z0-9_]*");

  private Sql() {}

  public static String identifier(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  /** Quotes a name for a message, only where its letters call for it. */
  public static String display(String name) {
    return PLAIN.matcher(name).matches() ? name : identifier(name);
  }

  /** A literal of no type yet, which reads the same under any standard_conforming_strings. */
  public static String literal(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** Whether there is no row. {@code from} is what follows FROM, with its names quoted. */
  public static boolean isEmpty(Connection connection, String from) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("select from " + from + " limit 1")) {
      return !rows.next();
    }
  }

  /** Runs a statement with quoted names in it, where Jdbi would look for parameters. */
  public static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      statement.execute(sql);
    }
  }
}

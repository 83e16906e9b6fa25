package lastword.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** A database and a login. Its {@code toString} is safe to print. */
public final class Endpoint {
  /**
   * Pins every setting that shapes a value's text, and those that would cut a read short. For
   * sessions that read rows; a session that may pass through a pooler must use SET LOCAL instead.
   */
  public static final String READER_SETTINGS =
      """
      set TimeZone = 'UTC'; set DateStyle = 'ISO'; set IntervalStyle = 'postgres';
      set bytea_output = 'hex'; set extra_float_digits = 1; set row_security = off;
      set statement_timeout = 0; set idle_in_transaction_session_timeout = 0; set jit = off
      """;

  private final String hosts;
  private final String database;
  private final Map<String, String> parameters;

  private Endpoint(String hosts, String database, Map<String, String> parameters) {
    this.hosts = hosts;
    this.database = database;
    this.parameters = parameters;
  }

  /** A user or password given here wins over the URL's. Throws a {@link Refusal} for a bad URL. */
  public static Endpoint of(String url, @Nullable String user, @Nullable String password) {
    ConnectionUrl parsed = ConnectionUrl.parse(url);
    Map<String, String> parameters = new HashMap<>(parsed.parameters());
    if (user != null && !user.isEmpty()) {
      parameters.put("user", user);
    }
    if (password != null && !password.isEmpty()) {
      parameters.put("password", password);
    }
    String role = parameters.computeIfAbsent("user", absent -> System.getProperty("user.name"));
    String database = parsed.database().isEmpty() ? role : parsed.database();
    return new Endpoint(parsed.hosts(), database, parameters);
  }

  /** The same with one driver property, which wins over the URL's. */
  public Endpoint with(String property, String value) {
    Map<String, String> changed = new HashMap<>(parameters);
    changed.put(property, value);
    return new Endpoint(hosts, database, changed);
  }

  /** A driver property as the URL gives it. */
  public @Nullable String property(String name) {
    return parameters.get(name);
  }

  public String hosts() {
    return hosts;
  }

  public String database() {
    return database;
  }

  public String user() {
    return requireNonNull(parameters.get("user"));
  }

  public @Nullable String password() {
    return parameters.get("password");
  }

  /** Opens one connection; {@code overrides} are driver properties that win over the URL's. */
  public Connection connect(Map<String, String> overrides) throws SQLException {
    Properties properties = new Properties();
    properties.put("ApplicationName", "lastword");
    properties.put("tcpKeepAlive", "true");
    properties.put("connectTimeout", "10");
    properties.put("loginTimeout", "15");
    if (hosts.contains(",")) {
      properties.put("targetServerType", "primary");
    }
    properties.putAll(parameters);
    // In simple mode the driver writes an array parameter with no type, which unnest refuses.
    properties.put("preferQueryMode", "extended");
    properties.putAll(overrides);
    String url = "jdbc:postgresql://" + hosts + "/" + URLEncoder.encode(database, UTF_8);
    // Not through DriverManager, which does not see a plugin's class loader.
    return requireNonNull(new Driver().connect(url, properties));
  }

  /** Opens one that speaks the protocol of logical replication. */
  public Connection connectForReplication() throws SQLException {
    return connect(
        Map.of(
            "replication", "database",
            "preferQueryMode", "simple",
            "assumeMinServerVersion", "14"));
  }

  @Override
  public String toString() {
    return hosts + "/" + database;
  }
}

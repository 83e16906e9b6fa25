package lastword.cli.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lastword.postgres.Database;
import lastword.postgres.Endpoint;
import lastword.postgres.Refusal;
import lastword.postgres.Sql;
import org.jspecify.annotations.Nullable;

/** A database URL as it was given, which may hold passwords. Its {@code toString} holds none. */
public record Login(String url, Endpoint endpoint) {
  private static final Pattern QUERY = Pattern.compile("\\?(\\w+=.*)");

  /** PGPASSWORD serves where the URL has no password. */
  public static Login of(String url) {
    return of(url, System.getenv("PGPASSWORD"));
  }

  public static Login of(String url, @Nullable String fallbackPassword) {
    Endpoint given = Endpoint.of(url, null, null);
    return new Login(
        url, given.password() == null ? Endpoint.of(url, null, fallbackPassword) : given);
  }

  /** The settings with which a connector reaches this database. They hold passwords. */
  public Map<String, String> connectorSettings() {
    return Map.of(
        "connection.url", url,
        "connection.user", endpoint.user(),
        "connection.password", Objects.requireNonNullElse(endpoint.password(), ""));
  }

  /** Runs work on a connection of its own. An error of the database becomes a {@link Refusal}. */
  public <T> T call(Database.Work<T> work) {
    try (Session session = new Session(endpoint, null)) {
      return session.call(work);
    }
  }

  public void execute(String sql) {
    call(
        handle -> {
          Sql.execute(handle.getConnection(), sql);
          return true;
        });
  }

  /** Like {@link #call}, under one snapshot of the system catalogs. */
  public <T> T read(Database.Work<T> work) {
    try (Session session = new Session(endpoint, null)) {
      return session.shapes(work);
    }
  }

  /** A URL for the same database and settings, without any password. */
  @Override
  public String toString() {
    Matcher query = QUERY.matcher(url.strip());
    String settings =
        query.find()
            ? Arrays.stream(query.group(1).split("&", -1))
                .filter(pair -> pair.matches("(?i)(?!\\w*password=)\\w+=.*"))
                .collect(Collectors.joining("&"))
            : "";
    return "postgres://%s@%s/%s%s"
        .formatted(
            encode(endpoint.user()),
            endpoint.hosts(),
            encode(endpoint.database()),
            settings.isEmpty() ? "" : "?" + settings);
  }

  private static String encode(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }
}

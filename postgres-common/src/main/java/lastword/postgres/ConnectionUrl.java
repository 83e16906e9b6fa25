package lastword.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A libpq or JDBC URL, taken apart. The driver never sees the original, because it logs a URL that
 * it cannot read, password and all. For the same reason no message here quotes any of it.
 */
record ConnectionUrl(String hosts, String database, Map<String, String> parameters) {
  private static final Pattern SCHEME = Pattern.compile("(?i)(jdbc:)?postgres(?:ql)?://");
  private static final Pattern QUERY = Pattern.compile("\\?\\w+=");
  private static final Pattern HOST = Pattern.compile("([\\w.-]*|\\[[\\w:.%]+\\])(?::(\\d{1,5}))?");
  private static final Map<String, String> LIBPQ_NAMES =
      Map.of(
          "application_name", "ApplicationName",
          "connect_timeout", "connectTimeout",
          "channel_binding", "channelBinding",
          "gssencmode", "gssEncMode");

  static final String UNRESOLVED =
      "is a reference that no config provider has resolved. Check the worker's config.providers,"
          + " and that the provider has this key.";

  /** Connect passes a reference on as it is if it has no such provider or key. */
  static boolean isReference(@Nullable String text) {
    return text != null && text.matches("\\$\\{[^}]*:.*}");
  }

  static ConnectionUrl parse(String url) {
    if (isReference(url)) {
      throw new Refusal("The database URL " + UNRESOLVED);
    }
    Matcher scheme = SCHEME.matcher(url.strip());
    if (!scheme.lookingAt()) {
      throw unreadable("does not start with postgres:// or jdbc:postgresql://");
    }
    boolean jdbc = scheme.group(1) != null;
    String rest = url.strip().substring(scheme.end());
    Map<String, String> parameters = new HashMap<>();
    Matcher query = QUERY.matcher(rest);
    if (query.find()) {
      for (String pair : rest.substring(query.start() + 1).split("&", -1)) {
        String[] parts = pair.split("=", 2);
        if (!pair.isEmpty()) {
          String value = parts.length == 2 ? decode(parts[1], jdbc) : "";
          parameters.put(LIBPQ_NAMES.getOrDefault(parts[0], parts[0]), value);
        }
      }
      rest = rest.substring(0, query.start());
    }
    int at = rest.lastIndexOf('@');
    if (at >= 0) {
      String[] login = rest.substring(0, at).split(":", 2);
      if (!login[0].isEmpty()) {
        parameters.putIfAbsent("user", decode(login[0], false));
      }
      if (login.length == 2) {
        parameters.putIfAbsent("password", decode(login[1], false));
      }
    }
    String[] place = rest.substring(at + 1).split("/", 2);
    String database = take(parameters, "dbname", place.length == 2 ? decode(place[1], jdbc) : "");
    String hosts = hosts(take(parameters, "host", place[0]), take(parameters, "port", "5432"));
    requireNoPassword(database);
    parameters.forEach(
        (name, value) ->
            requireNoPassword(name.matches("(?i)\\w*password") ? "" : name + "=" + value));
    return new ConnectionUrl(hosts, database, parameters);
  }

  /** After a wrong separator a password is part of a name, and errors quote names. */
  private static void requireNoPassword(String part) {
    if (part.matches("(?is).*password=.*")) {
      throw unreadable("has a password that does not follow the first ? or an & after that");
    }
  }

  private static String take(Map<String, String> parameters, String name, String otherwise) {
    String value = parameters.remove(name);
    return value == null ? otherwise : value;
  }

  private static String hosts(String list, String defaultPort) {
    StringJoiner hosts = new StringJoiner(",");
    for (String address : list.split(",", -1)) {
      Matcher host = HOST.matcher(address);
      if (!host.matches()) {
        throw unreadable("has no readable TCP host and port");
      }
      String port = host.group(2) == null ? defaultPort : host.group(2);
      if (!port.matches("[1-9]\\d{0,4}") || Integer.parseInt(port) > 65535) {
        throw unreadable("has a port outside 1 to 65535");
      }
      hosts.add((host.group(1).isEmpty() ? "localhost" : host.group(1)) + ":" + port);
    }
    return hosts.toString();
  }

  private static String decode(String text, boolean plusIsSpace) {
    try {
      return URLDecoder.decode(plusIsSpace ? text : text.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw unreadable("has a % that starts no escape (a percent sign is %25)");
    }
  }

  private static Refusal unreadable(String why) {
    return new Refusal(
        "The database URL " + why + ". Write it as postgres://user:password@host:5432/database.");
  }

  @Override
  public String toString() {
    return hosts + "/" + database;
  }
}

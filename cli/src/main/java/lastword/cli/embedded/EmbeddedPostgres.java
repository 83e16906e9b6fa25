package lastword.cli.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import lastword.cli.database.Login;
import lastword.cli.terminal.Words;
import lastword.local.Folders;
import lastword.local.LocalPostgres;
import lastword.local.Ports;
import lastword.postgres.Sql;

/** One cluster for the sample database and the copy, with a random password in a pgpass file. */
final class EmbeddedPostgres {
  static final String SAMPLE = "shop";
  static final String COPY = "copy";

  private static final String PGPASS_PREFIX = Ports.HOST + ":*:*:" + LocalPostgres.USER + ":";

  private final Path pgpass;
  private final LocalPostgres server;

  EmbeddedPostgres(DataFolder folder, int port) throws IOException {
    pgpass = folder.path().resolve("pgpass");
    if (!Files.exists(pgpass)) {
      Folders.writePrivate(pgpass, PGPASS_PREFIX + UUID.randomUUID() + "\n");
    }
    String password = Files.readString(pgpass).strip().replace(PGPASS_PREFIX, "");
    server =
        new LocalPostgres(
            Home.installation(), folder.path().resolve("postgres"), port, password, Map.of());
  }

  LocalPostgres server() {
    return server;
  }

  Login login(String database) {
    return Login.of(
        "postgres://%s@%s:%d/%s".formatted(LocalPostgres.USER, Ports.HOST, server.port(), database),
        server.password());
  }

  String psql(Login login) {
    return "PGPASSFILE=" + Words.quote(pgpass.toString()) + " psql " + login;
  }

  void createCopy() {
    if (!exists(COPY)) {
      execute("postgres", "create database " + Sql.identifier(COPY));
    }
  }

  /** Built under another name, so that an interrupted start leaves no empty sample. */
  void createSample() {
    if (!exists(SAMPLE)) {
      execute("postgres", "drop database if exists unfinished");
      execute("postgres", "create database unfinished");
      execute("unfinished", sampleSql());
      execute("postgres", "alter database unfinished rename to " + SAMPLE);
    }
  }

  private boolean exists(String database) {
    return login("postgres")
        .call(
            handle ->
                handle
                    .select("select exists (select from pg_database where datname = ?)", database)
                    .mapTo(Boolean.class)
                    .one());
  }

  private void execute(String database, String sql) {
    login(database).execute(sql);
  }

  private static String sampleSql() {
    try (InputStream in = EmbeddedPostgres.class.getResourceAsStream("sample.sql")) {
      return new String(Objects.requireNonNull(in).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

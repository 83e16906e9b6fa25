package lastword.system.locked;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import lastword.local.Folders;
import lastword.local.LocalPostgres;
import lastword.local.Ports;
import lastword.system.harness.Build;
import lastword.system.harness.Cluster;
import lastword.system.harness.Database;
import lastword.system.harness.Waits;

/** A Postgres that takes only TLS with SCRAM, and whose databases grant nothing to PUBLIC. */
final class LockedPostgres {
  final LocalPostgres server;
  final Database shop;
  final Database warehouse;

  private final Certificate certificate;
  private final Path data;
  private final Cluster cluster;

  LockedPostgres(Path folder, Certificate certificate) {
    this.certificate = certificate;
    data = folder.resolve("data");
    String password = Leaks.password("superuser");
    server = new LocalPostgres(Build.INSTALLATION, folder, Ports.free(), password, Map.of());
    cluster = new Cluster(Ports.HOST, server.port(), LocalPostgres.USER, password);
    shop = cluster.database("shop");
    warehouse = cluster.database("warehouse");
  }

  void start() throws IOException {
    server.start();
    server.stop();
    write("server.crt", Files.readString(certificate.pem()));
    write("server.key", certificate.keyPem());
    write("pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
    server.configure(Map.of("ssl", "on"));
    server.start();
    for (Database database : new Database[] {shop, warehouse}) {
      cluster.database("postgres").execute("create database " + database.name());
      database.execute(
          "revoke all on database " + database.name() + " from public",
          "revoke all on schema public from public");
    }
  }

  /** Runs a block of the manual, and gives the role that it makes a password. */
  void grant(Database database, String role, String sql) {
    database.execute(sql, "alter role %s password '%s'".formatted(role, Leaks.password(role)));
  }

  /** {@code login} is a role, perhaps with a colon and a password. */
  String url(String login, Database database) {
    return "postgres://%s@%s:%d/%s?sslmode=verify-full&sslrootcert=%s&loginTimeout=%d&connectTimeout=%<d"
        .formatted(
            login,
            Ports.HOST,
            server.port(),
            database.name(),
            certificate.pem(),
            Waits.LIMIT.toSeconds());
  }

  String urlWithPassword(String role, Database database) {
    return url(role + ":" + Leaks.password(role), database);
  }

  private void write(String name, String text) throws IOException {
    Folders.writePrivate(data.resolve(name), text);
    Files.setOwner(data.resolve(name), Files.getOwner(data));
  }
}

package lastword.system.locked;

import static lastword.system.locked.Leaks.EXCLUDED;
import static lastword.system.locked.Leaks.ROW;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lastword.local.Folders;
import lastword.system.harness.Build;
import lastword.system.harness.Command;
import lastword.system.harness.Rig;
import lastword.system.harness.Waits;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One story on one set of servers, so the steps have an order. Each ends in a search for leaks. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LockedDownIT {
  private static Site site;
  private static Mirror mirror;

  @BeforeAll
  static void start() throws Exception {
    site = new Site(new Rig().folder("locked"));
    site.start();
    mirror = new Mirror(site);
    mirror.deploy();
  }

  @AfterAll
  static void stop() {
    site.close();
  }

  @AfterEach
  void nothingShows() throws IOException {
    mirror.assertNothingShows();
  }

  @Test
  @Order(1)
  void theMirrorStreamsResyncsAndSweeps() throws IOException {
    mirror.shop.execute(
        "update customers set age = 9", "delete from customers where email like '%7'");
    mirror.awaitEqual();
    String stray = "{\"email\":\"" + ROW + " of no row\"}";
    site.topics.send(Mirror.TOPIC, stray, stray);
    site.run("writer", "resync", Mirror.TOPIC);
    Waits.until(() -> assertThat(site.topics.lastValues(Mirror.TOPIC)).doesNotContainKey(stray));

    mirror.warehouse.execute("insert into customers (email) values ('" + ROW + " stray')");
    mirror.resetSink();
    mirror.awaitEqual();

    // Connect keeps the references, and not what they stand for.
    assertThat(Leaks.none("the configs", Leaks.topic(site.topics, "_connect.config")))
        .contains(site.secret("sink.jaas"));
  }

  @Test
  @Order(2)
  void theCacheReadsAndWrites() throws IOException {
    String topics =
        """
        topics:
          - {name: events, partitions: %d}
          - {name: profiles, partitions: 1, config: {cleanup.policy: compact, segment.ms: %<d000000}}
        """;
    for (int partitions : List.of(1, 2)) {
      Path file = Files.writeString(site.folder.resolve("t.yaml"), topics.formatted(partitions));
      site.run("admin", "topics", "apply", file.toString());
    }
    Map<String, String> settings = site.kafka.client("cache");
    settings.put("bootstrap.servers", site.kafka.address);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    // The server's jars come first for their logging.
    String classPath =
        Build.INSTALLATION.servers()
            + "/kafka/*"
            + File.pathSeparator
            + System.getProperty("java.class.path");
    try (Command app =
        Command.start(
            List.of(java, "-XX:TieredStopAtLevel=1", site.logging, "-cp", classPath),
            Map.of(),
            CacheApp.class.getName(),
            site.write("cache.properties", settings).toString())) {
      assertThat(Leaks.none("the application's log", app.awaitExit(0)))
          .contains(
              "Rows: " + mirror.shop.count("customers"),
              "Listeners take the entry at partition",
              "Misread.name is no java.time.LocalDate",
              "lacks Describe on topic forbidden",
              "sasl.jaas.config is missing or unreadable");
    }
    assertThat(site.topics.lastValues("profiles")).containsEntry("from-cache", ROW);
  }

  @Test
  @Order(3)
  void everyOperatorsCommandWorks() throws IOException {
    List<String> grants = site.manual.blocks("lastword verify");
    site.postgres.grant(mirror.shop, "reader", grants.get(0));
    mirror.warehouse.execute(grants.get(1));
    Path passwords = site.folder.resolve("pgpass");
    Folders.writePrivate(passwords, "*:*:*:reader:" + Leaks.password("reader") + "\n");
    String from = site.postgres.url("reader", mirror.shop);
    String to = site.postgres.urlWithPassword("reader", mirror.warehouse);
    try (Command verify =
        site.command(
            "reader",
            Map.of("PGPASSFILE", passwords.toString()),
            "verify",
            "--json",
            "--from",
            from,
            "--to",
            to,
            "--tables",
            "customers")) {
      assertThat(Leaks.none("verify", verify.awaitExit(0))).contains("\"equal\":true");
    }
    assertThat(site.run("reader", "status")).contains("streaming", "shop-sink");
    assertThat(site.run("reader", "dump", Mirror.TOPIC)).contains(ROW + "1");
    assertThat(site.run("reader", "get", Mirror.TOPIC, "{\"email\":\"" + ROW + "1\"}"))
        .contains("age");
    assertThat(site.run("reader", "skew", "--topic", Mirror.TOPIC)).contains("artition");
    assertThat(site.run("reader", "doctor", Mirror.TOPIC)).contains("0 problems");
    site.run("writer", "put", "profiles", "from-command", "v");
    site.run("writer", "delete", "profiles", "from-cache");
    assertThat(site.topics.lastValues("profiles")).containsOnlyKeys("from-command");
    site.run("admin", "rebalance", "--min-replicas", "1", "--max-disk", "100%");
  }

  @Test
  @Order(4)
  void aWrongLoginOrCertificateIsExplainedWithoutThePassword() {
    String url = site.postgres.urlWithPassword("source", mirror.shop);
    String jaas = LockedKafka.jaas("source");
    String[][] cases = {
      {"connection.url", url.replace("@", "x@"), "refused the password of user source"},
      {"connection.url", url.replace("127.0.0.1", "localhost"), "No trusted TLS connection"},
      {"connection.url", url.replace("root.crt", "none.crt"), "No trusted TLS connection"},
      {"connection.url", url.replace("verify-full", "disable"), "pg_hba.conf"},
      {"connection.url", url + ";password=" + Leaks.PASSWORD, "has a password that"},
      {"connection.url", site.secret("absent"), "no config provider has resolved"},
      {"connection.password", "${vault:db:password}", "no config provider has resolved"},
      {"kafka.sasl.jaas.config", jaas.replace("\";", "x\";"), "refused the login"},
      {"kafka.sasl.jaas.config", jaas.replace("password=\"", "").replace("\";", ";"), "unreadable"},
      {"kafka.ssl.truststore.password", Leaks.PASSWORD, "keystore"},
      {
        "kafka.bootstrap.servers",
        site.kafka.address.replace("127.0.0.1", "localhost"),
        "No trusted TLS"
      }
    };
    for (String[] wrong : cases) {
      for (Map<String, String> config : List.of(mirror.source(), mirror.sink())) {
        config.put(wrong[0], wrong[1]);
        assertThat(Leaks.none(wrong[0], mirror.validate(config))).contains(wrong[2]);
      }
    }
  }

  @Test
  @Order(5)
  void aRowThatFailsIsNotQuoted() throws IOException {
    mirror.warehouse.execute("alter table customers add unique (name)");
    for (String value :
        List.of(
            "{'age':'%s'}",
            "{'age':200,'name':'%s'}", "{'born':'1999-%s'}", "{'age':%s}", "{'words':'%s:'}")) {
      site.topics.send(
          "shop.public.notes",
          "{\"email\":\"" + ROW + value.hashCode() + "\"}",
          value.formatted(ROW).replace('\'', '"'));
    }
    mirror.awaitDeadLetters(5);
    mirror.shop.execute(
        "insert into customers (email, name, card) values ('%s twin', '%<s name 1', '%s')"
            .formatted(ROW, EXCLUDED));
    mirror.awaitLogged("to settle a constraint");
    mirror.warehouse.execute("alter table customers drop constraint customers_name_key");

    mirror.shop.execute(
        "update customers set name = repeat(email, 200000) where email like '%twin'");
    assertThat(mirror.awaitFailure("shop-source")).contains("octet_length(name::text)");
    Waits.until(
        () -> assertThat(Leaks.topic(site.topics, "_lastword.catalog")).contains("octet_length"));
    mirror.raiseLimitWithPasswordsTypedIn();
    mirror.awaitEqual();
  }

  @Test
  @Order(6)
  void upAndDownKeepPasswordsOutOfFilesAndTheProcessList() throws Exception {
    site.postgres.grant(
        mirror.shop,
        "mirror",
        site.manual.blocks("A source that keeps its own publication").get(0));
    mirror.shop.execute(
        "create table orders (id int primary key); insert into orders values (1)",
        "alter table orders owner to app");
    String from = site.postgres.urlWithPassword("mirror", mirror.shop);
    String to = site.postgres.urlWithPassword("sink", mirror.warehouse);
    Path data = site.folder.resolve("up");
    try (Command up =
        site.command(
            "up",
            Map.of(),
            "up",
            "--from",
            from,
            "--to=" + to,
            "--tables",
            "orders",
            "--data",
            data.toString())) {
      up.await("Mirroring changes");
      assertThat(mirror.warehouse.count("orders")).isOne();
      assertThat(Leaks.none("the process list", Leaks.processList())).contains("up --from");
      up.signal("TERM");
      Leaks.none("up", up.awaitExit(0));
    }
    try (Stream<Path> files = Files.walk(data)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Leaks.none(file.toString(), file + Leaks.file(file));
      }
    }
    String slot =
        mirror.shop.value("select pubname from pg_publication where pubname <> 'mirrored'");
    assertThat(Command.run(0, "down", "--from", from, "--slot", slot)).contains("the publication");
  }

  @Test
  @Order(7)
  void everyListedAclWasUsed() throws IOException {
    assertThat(site.kafka.unused(site.manual.acls())).isEmpty();
  }
}

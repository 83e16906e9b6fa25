package lastword.system.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.Ports;
import lastword.system.harness.Build;
import lastword.system.harness.Cluster;
import lastword.system.harness.Command;
import lastword.system.harness.Processes;
import lastword.system.harness.Programs;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;
import lastword.system.harness.Waits;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The table and its offsets move together, whoever changes either. */
class OffsetsIT {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void aTableThatIsDroppedOrTruncatedIsReadAgain() {
    Sink sink =
        new Sink(rig)
            .with("tasks.max", "2")
            .topic("t", 2)
            .send("t", 0, "1", "{'v':'a'}")
            .send("t", 1, "2", "{'v':'b'}")
            .start();
    for (String sql :
        List.of(
            "select",
            "drop table t",
            "truncate t",
            "drop table t; create table t (key text primary key, v text)",
            "truncate t; insert into t values ('1', 'old')",
            "drop table t, lastword_offsets")) {
      sink.db.execute(sql);
      sink.awaitRows("t", "(1,a)", "(2,b)");
    }
    sink.awaitApplied();
    long records = sink.metric("Records");
    sink.db.execute("vacuum full t", "alter table t alter v type text using v || ''");
    sink.send("t", 0, "3", "{'v':'c'}").awaitApplied().awaitMetric("Records", records + 1);
    sink.db.execute("alter table t drop v");
    sink.send("t", 0, "3", "{'v':'c'}").awaitRows("t", "(1,a)", "(2,b)", "(3,c)");
    sink.connector.reconfigure(Map.of("table.name.format", "other"));
    sink.awaitRows("other", "(1,a)", "(2,b)", "(3,c)");
  }

  @Test
  void aTableThatIsRestoredWithItsOffsetsGoesOnFromThem() throws Exception {
    Sink sink = new Sink(rig).send("t", "1", "{'v':'a'}").start().awaitApplied();
    Path dump = Files.createDirectories(rig.folder("dump")).resolve("copy.sql");
    Processes.run(Programs.require("pg_dump"), "--clean", "-f", dump.toString(), sink.db.url());
    sink.send("t", "2", "{'v':'b'}").awaitApplied().connector.stop();
    Processes.run(
        Programs.require("psql"), "-v", "ON_ERROR_STOP=1", "-f", dump.toString(), sink.db.url());
    sink.send("t", "3", "{'v':'c','added':1}").connector.resume();
    sink.awaitRows("t", "(1,a,)", "(2,b,)", "(3,c,1)");
    sink.awaitMetric("Records", 2);
  }

  @Test
  void aClusterThatIsNotTheWorkersIsNoticed() {
    try (LocalKafka other =
        new LocalKafka(
            Build.INSTALLATION,
            rig.folder("kafka"),
            Ports.free(),
            Ports.free(),
            Map.of(),
            Jvm.QUICK)) {
      other.start();
      Sink sink =
          new Sink(rig)
              .with("kafka.bootstrap.servers", other.bootstrapServers())
              .send("t", "1", "{}")
              .start();
      assertThat(sink.connector.awaitFailure()).contains("the worker's own cluster");
      sink.connector.stop();
    }
  }

  @Test
  void theOffsetsApiMovesTheStoredOffsets() {
    Sink sink =
        new Sink(rig, Sink.T).send("t", "1", "{'v':'a'}", "2", "{'v':'b'}").start().awaitApplied();
    sink.connector.stop();
    sink.db.execute("update t set v = 'spoilt'");
    rig.worker()
        .client()
        .alterOffsets(
            sink.connector.name(),
            Sink.json(
                "{'offsets':[{'partition':{'kafka_topic':'%s','kafka_partition':0},'offset':{'kafka_offset':1}}]}"
                    .formatted(sink.topic("t"))));
    sink.connector.resume();
    sink.awaitRows("t", "(1,spoilt)", "(2,b)");
    sink.connector.stop();
    sink.connector.resetOffsets();
    // Now the group has no offsets, so Connect names no partition.
    sink.db.execute("update lastword_offsets set next_offset = 2 where partition = 0");
    sink.connector.resetOffsets();
    sink.connector.resume();
    sink.awaitRows("t", "(1,a)", "(2,b)");
  }

  @Test
  void theOffsetsApiSaysWhyItCannotReachTheStoredOffsets() {
    Sink sink = new Sink(rig, Sink.T).send("t", "1", "{'v':'a'}").start().awaitApplied();
    sink.connector.stop();
    sink.db
        .cluster()
        .database("postgres")
        .execute("alter database %s allow_connections false".formatted(sink.db.name()));
    assertThatThrownBy(sink.connector::resetOffsets)
        .hasMessageContaining("offsets are in its database")
        .hasMessageContaining("not currently accepting connections");
  }

  @Test
  void onlyAFilledTableOfAnotherSinksStartsAtTheGroupsOffsets() {
    String filled = "insert into t values (1, 'theirs')";
    Sink renamed =
        new Sink(rig, Sink.T, filled)
            .with(
                "transforms",
                "r",
                "transforms.r.type",
                "org.apache.kafka.connect.transforms.RegexRouter",
                "transforms.r.regex",
                ".*",
                "transforms.r.replacement",
                "t");
    Map<Sink, String> firstRows =
        Map.of(
            new Sink(rig, Sink.T, filled),
            "(1,theirs)",
            renamed,
            "(1,theirs)",
            new Sink(rig, Sink.T),
            "(1,a)");
    for (Sink sink : firstRows.keySet()) {
      sink.send("t", "1", "{'v':'a'}", "2", "{'v':'b'}");
      Topics.get(
          rig.topics()
              .admin()
              .alterConsumerGroupOffsets(
                  "connect-" + sink.config.get("name"),
                  Map.of(new TopicPartition(sink.topic("t"), 0), new OffsetAndMetadata(1)))
              .all());
      sink.start();
    }
    firstRows.forEach(
        (sink, first) -> assertThat(sink.awaitApplied().rows("t")).containsExactly(first, "(2,b)"));
  }

  @Test
  void stateOfFormatVersionOneOpensAndANewerOneIsRefused() throws IOException {
    Sink sink =
        new Sink(rig).send("t", "1", "{'v':'skipped'}", "1", "{}", "2", "{'v':'b','added':1}");
    try (var stored = getClass().getResourceAsStream("offsets-v1.sql")) {
      sink.db.execute(
          new String(stored.readAllBytes(), UTF_8)
              .replace("TOPIC", sink.topic("t"))
              .replace("CONNECTOR", sink.config.get("name")));
    }
    sink.start().awaitRows("t", "(0,kept,)", "(1,,)", "(2,b,1)");
    sink.awaitMetric("Records", 2);
    sink.db.execute("update lastword_offsets set version = 2");
    rig.worker().client().restart(sink.connector.name());
    assertThat(sink.connector.awaitFailure()).contains("format version 2", "Upgrade lastword");
  }

  @ParameterizedTest
  @CsvSource({"preferQueryMode=simple, true", "prepareThreshold=0, false"})
  void statementsArePreparedUnlessTheUrlForbidsIt(String parameter, boolean prepared) {
    Sink sink =
        new Sink(
            rig,
            Sink.T,
            "alter table t add named boolean",
            "create function named() returns trigger language plpgsql as 'begin new.named ="
                + " exists(select from pg_prepared_statements); return new; end'",
            "create trigger named before insert on t for each row execute function named()");
    sink.with("connection.url", sink.db.url() + "?" + parameter).topic("t", 1).start();
    for (int id = 1; id <= 8; id++) {
      sink.send("t", "" + id, "{'v':'a'}").awaitApplied();
    }
    assertThat(sink.db.value("select named::text from t where id = 8")).isEqualTo("" + prepared);
  }

  @Test
  void itWorksThroughPgBouncerInTransactionMode() throws Exception {
    String program = Programs.require("pgbouncer");
    Sink sink = new Sink(rig);
    Cluster server = sink.db.cluster();
    int port = Ports.free();
    Path settings = Files.createTempFile("pgbouncer", ".ini");
    // Several server connections, handed out in turn, and one that forgets its session after each
    // use.
    Files.writeString(
        settings,
        """
        [databases]
        * = host=%s port=%d user=%s password=%s
        [pgbouncer]
        listen_addr = 127.0.0.1
        listen_port = %d
        unix_socket_dir =
        auth_type = any
        pool_mode = transaction
        server_reset_query = discard all
        server_reset_query_always = 1
        """
            .formatted(server.host(), server.port(), server.user(), server.password(), port));
    assertThat(settings.toFile().setReadable(true, false)).isTrue();
    List<String> command = new ArrayList<>(List.of(program, "-q", settings.toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(1, List.of("-u", "nobody"));
    }
    try (Command bouncer = Command.start(command, Map.of())) {
      Waits.until(() -> assertThat(Ports.isFree(port)).as(bouncer.output()).isFalse());
      sink.with("connection.url", "postgres://127.0.0.1:" + port + "/" + sink.db.name())
          .topic("t", 1, Sink.QUICKLY_CLEANED);
      sink.send(
              "t",
              IntStream.range(0, 500)
                  .boxed()
                  .flatMap(i -> Stream.of("k" + i, "{'v':0}"))
                  .toArray(String[]::new))
          .start();
      for (int i = 1; i <= 8; i++) {
        sink.send("t", "k" + i, null, "k0", "{'v':" + i + "}").awaitApplied();
      }
      sink.connector.stop();
      sink.send("t", "k9", null).awaitPurged("t", "k9", "k0", "{'v':9}");
      sink.connector.resume();
      rig.await(
          () ->
              assertThat(sink.db.value("select count(*) || ' ' || sum(v) from t"))
                  .isEqualTo("491 9"));
      assertThat(sink.metric("Retries")).isZero();
    } finally {
      Files.delete(settings);
    }
  }
}

package lastword.system.docker;

import static lastword.system.docker.Sources.DOCKER;
import static lastword.system.docker.Sources.strings;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import lastword.local.Ports;
import lastword.system.harness.Command;
import lastword.system.harness.Database;
import lastword.system.harness.Programs;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;
import lastword.system.harness.Waits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The stack from its start, through good health, into trouble that the alerts must see. */
class ComposeStackIT {
  private static final String TOPIC = "user-profiles";

  @RegisterExtension final Rig rig = new Rig();

  @Test
  void mirrorsAndIsMonitored() throws Exception {
    Programs.require("curl");
    try (LocalCompose stack = new LocalCompose(rig.folder("compose"))) {
      stack.start();
      mirrors(stack);
      theArchivesConfigsAreValid(stack);
      showsHealth(stack);
      showsTrouble(stack);
    }
  }

  private void mirrors(LocalCompose stack) throws IOException {
    assertThat(register(stack, DOCKER.resolve("connectors"), 0))
        .contains("Registered shop", "Registered copy");
    Database shop = stack.database("shop");
    Database copy = stack.database("copy");
    Waits.until(() -> assertThat(copy.count("orders")).isEqualTo(10_000));
    shop.execute("delete from orders where id > 100", "update orders set status = 'paid'");
    Waits.until(() -> assertThat(copy.json("orders", "id")).isEqualTo(shop.json("orders", "id")));

    String[] status = {"status", "-b", stack.kafka.bootstrapServers()};
    Waits.until(
        () ->
            assertThat(run(LocalCompose.IMAGE.resolve("bin/lastword"), 0, status))
                .contains("public.orders"));
    assertThat(run(LocalCompose.IMAGE.resolve("bin/lastword"), 1, "demo"))
        .contains("no embedded servers");

    Path typo = Files.createDirectories(rig.folder("connectors"));
    Files.writeString(
        typo.resolve("typo.json"),
        Sources.text("connectors/shop.json").replace("public.*", "ordres"));
    assertThat(register(stack, typo, 1)).contains("typo.json was not registered", "ordres");
  }

  private static void theArchivesConfigsAreValid(LocalCompose stack) {
    Map.of(
            "shop",
            "cdc-source-connector/etc/source.json",
            "copy",
            "kv-sink-connector/etc/sink.json")
        .forEach(
            (service, file) -> {
              Map<String, String> config = strings(Sources.tree("../" + file));
              config.put("name", service);
              config.replace("connection.url", stack.database(service).url());
              config.replace("kafka.bootstrap.servers", stack.kafka.bootstrapServers());
              assertThat(stack.worker.client().validate(config)).as(file).isEmpty();
            });
  }

  private void showsHealth(LocalCompose stack) throws Exception {
    try (Topics topics = new Topics(stack.kafka.bootstrapServers())) {
      topics.createCompacted(TOPIC, 2);
    }
    int port = Ports.free();
    Scrape scrape;
    try (Command service =
        Command.start(
            List.of(
                System.getProperty("java.home") + "/bin/java",
                "-XX:TieredStopAtLevel=1",
                "-XX:+PerfDisableSharedMem",
                LocalCompose.agent(port)),
            Map.of("CLASSPATH", System.getProperty("java.class.path")),
            Service.class.getName(),
            stack.kafka.bootstrapServers(),
            TOPIC)) {
      service.await("ready");
      awaitSample(stack, "lastword_sink_lag{connector=\"copy\",task=\"0\"} 0.0");
      scrape = Scrape.of(stack.metricsPort, port);
    }

    assertThat(scrape.samples())
        .contains(
            "lastword_table_tombstones_total{connector=\"shop\",table=\"public.orders\"} 9900.0",
            "lastword_partitioner_records_total{client_id=\"my"
                + " service\",partition=\"1\",topic=\"user-profiles\"} 1.0");
    Stream<String> named =
        Stream.of("monitoring/alerts.yaml", "monitoring/dashboard.json", "../docs/monitoring.md")
            .flatMap(
                file ->
                    Pattern.compile("\\b(lastword|kafka_connect)_\\w+[a-z]\\b")
                        .matcher(Sources.text(file))
                        .results())
            .map(name -> name.group());
    assertThat(named.distinct()).hasSizeGreaterThan(20).isSubsetOf(scrape.names());
    scrape.assertAfter("70m", rig.folder("healthy"), Scrape.panels(), Map.of());
  }

  private void showsTrouble(LocalCompose stack) throws Exception {
    Map<String, String> source = strings(Sources.tree("connectors/shop.json"));
    source.put("resync.auto", "false");
    stack.worker.client().stop("shop");
    Waits.until(
        () ->
            assertThat(Scrape.of(stack.metricsPort).names())
                .doesNotContain("lastword_table_phase"));
    stack.database("shop").execute("alter table orders add gift boolean default false");
    stack.worker.client().put("shop", source);
    stack.worker.client().resume("shop");

    Map<String, String> sink = strings(Sources.tree("connectors/copy.json"));
    sink.putAll(Map.of("topics.regex", TOPIC, "table.name.format", "strict"));
    stack.worker.client().put("strict", sink);
    sink.putAll(
        Map.of(
            "table.name.format", "lenient",
            "errors.tolerance", "all",
            "errors.deadletterqueue.topic.name", "dead",
            "errors.deadletterqueue.topic.replication.factor", "1"));
    stack.worker.client().put("odd, name", sink);

    awaitSample(
        stack,
        "lastword_table_phase{connector=\"shop\",phase=\"waiting\",table=\"public.orders\"} 1.0");
    awaitSample(stack, "lastword_source_connected{connector=\"shop\"} 1.0");
    awaitSample(stack, "lastword_sink_dead_letters_total{connector=\"odd, name\",task=\"0\"} 1.0");
    awaitSample(
        stack, "kafka_connect_task_status{connector=\"strict\",status=\"failed\",task=\"0\"} 1.0");
    Scrape.of(stack.metricsPort)
        .assertAfter(
            "10m",
            rig.folder("trouble"),
            List.of(),
            Map.of(
                "LastwordResyncWaiting",
                "shop",
                "LastwordDeadLetters",
                "odd, name",
                "LastwordTaskFailed",
                "strict"));
  }

  private static void awaitSample(LocalCompose stack, String sample) {
    Waits.until(() -> assertThat(Scrape.of(stack.metricsPort).samples()).contains(sample));
  }

  private static String register(LocalCompose stack, Path folder, int exitCode) throws IOException {
    return run(
        DOCKER.resolve("register.sh"),
        exitCode,
        stack.worker.client().url().toString(),
        folder.toString());
  }

  private static String run(Path program, int exitCode, String... arguments) throws IOException {
    try (Command command = Command.start(List.of(program.toString()), Map.of(), arguments)) {
      return command.awaitExit(exitCode);
    }
  }
}

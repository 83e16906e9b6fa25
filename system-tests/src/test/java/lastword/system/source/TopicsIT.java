package lastword.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lastword.local.Jvm;
import lastword.local.LocalKafka;
import lastword.local.Ports;
import lastword.local.connect.Json;
import lastword.system.harness.Build;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which topics the source takes, and which it refuses. */
class TopicsIT {
  @RegisterExtension final Rig rig = new Rig();
  private final Database db = rig.database();

  @Test
  void aTopicThatIsMissingEmptyOrMadeAgainIsLoaded() {
    Workload.tables(db, 20, "early", "deleted", "remade", "busy");
    Source source =
        new Source(rig, db, "public.*")
            .with("topic.creation.default.partitions", "3")
            .with("topic.creation.default.replication.factor", "1");
    rig.topics().create(source.topic("early"), 1, Map.of());
    source.start().awaitLoaded("early", "deleted", "remade", "busy").awaitEqual("early");
    assertThat(setting(source.topic("deleted"), "delete.retention.ms")).isEqualTo("604800000");

    List<String> gone = Stream.of("deleted", "remade", "busy").map(source::topic).toList();
    source.connector().pause();
    Topics.get(rig.topics().admin().deleteTopics(gone).all());
    rig.topics().createCompacted(source.topic("remade"), 3);
    db.execute("update busy set v = 'on its way'");
    source.connector().resume();

    source.awaitEqual("deleted", "remade", "busy");
    for (String table : List.of("early", "deleted", "busy")) {
      assertThat(setting(source.topic(table), "cleanup.policy")).isEqualTo("compact");
      assertThat(source.records(table).stream().map(ConsumerRecord::partition).distinct())
          .hasSize(3);
    }
  }

  @Test
  void aTopicWithOthersRecordsIsTakenOnlyIfAskedAndIfItsKeysFit() {
    Workload.tables(db, 2, "expiring", "unasked", "plain", "spaced", "misplaced", "fitting");
    Source expiring =
        filled("expiring", "delete", 1, "{\"id\":1}").with("topic.adopt", "true").start();
    Source unasked = filled("unasked", "compact", 1, "{\"id\":1}").start();
    Source plain = filled("plain", "compact", 1, "1").with("topic.adopt", "true").start();
    Source spaced =
        filled("spaced", "compact", 1, "{\"id\": 1}").with("topic.adopt", "true").start();
    Source misplaced =
        filled("misplaced", "compact", 2, "{\"id\":1}")
            .with("topic.adopt", "true")
            .with("key.partitioner", "modulo")
            .start();
    Source fitting =
        filled("fitting", "compact", 2, "{\"id\":8}")
            .with("topic.adopt", "true")
            .with("key.partitioner", "modulo")
            .start();

    assertThat(expiring.awaitStop()).contains("cleanup.policy=delete", "Delete the topic");
    assertThat(unasked.awaitStop()).contains("did not write", "topic.adopt=true");
    assertThat(plain.awaitStop()).contains("not in key.format=json");
    assertThat(spaced.awaitStop()).contains("not in key.format=json");
    assertThat(misplaced.awaitStop()).contains("partition 0", "key.partitioner=modulo");
    fitting.awaitEqual("fitting");
    assertThat(List.of("expiring", "unasked", "plain", "spaced", "misplaced"))
        .allSatisfy(table -> assertThat(fitting.records(table)).hasSize(1));
    assertThat(db.count("pg_replication_slots where database = current_database()")).isOne();
  }

  @Test
  void anotherConnectorsTopicIsTakenOnlyIfAsked() {
    Workload.tables(db, 2, "t");
    Source first = new Source(rig, db, "t").start().awaitLoaded("t");
    Source second = new Source(rig, db, "t").start();
    assertThat(second.awaitStop()).contains("belongs to connector " + first.name(), "topic.adopt");

    first.connector().mayFail();
    second.connector().reconfigure(Map.of("topic.adopt", "true"));

    assertThat(first.awaitStop()).contains("belongs to connector " + second.name());
    db.execute("delete from t where id = 1");
    second.awaitEqual("t");
  }

  @Test
  void whatWouldStrandOldValuesStopsTheSource() {
    Workload.tables(db, 2, "grown", "rekeyed", "renamed", "reformatted", "uncompacted", "routed");
    Map<String, Source> sources = new HashMap<>();
    for (String table : List.of("grown", "rekeyed", "renamed", "reformatted", "uncompacted")) {
      sources.put(table, new Source(rig, db, table).start());
    }
    sources.forEach((table, source) -> source.awaitLoaded(table));
    sources.values().forEach(source -> source.connector().mayFail());
    Source routed =
        new Source(rig, db, "routed")
            .with("transforms", "route")
            .with("transforms.route.type", "org.apache.kafka.connect.transforms.RegexRouter")
            .with("transforms.route.regex", "(.*routed)")
            .with("transforms.route.replacement", "$1.elsewhere")
            .start();

    Admin admin = rig.topics().admin();
    Topics.get(
        admin.createPartitions(Map.of(routed.topic("grown"), NewPartitions.increaseTo(2))).all());
    AlterConfigOp expire =
        new AlterConfigOp(
            new ConfigEntry("cleanup.policy", "compact,delete"), AlterConfigOp.OpType.SET);
    Topics.get(
        admin
            .incrementalAlterConfigs(Map.of(resource(routed.topic("uncompacted")), List.of(expire)))
            .all());
    db.execute(
        "alter table rekeyed drop constraint rekeyed_pkey, add primary key (id, v); update rekeyed"
            + " set v = 'x'",
        "alter table renamed rename id to number; update renamed set v = 'x'");
    sources.get("reformatted").connector().reconfigure(Map.of("key.format", "plain"));

    assertThat(routed.awaitStop()).contains("A transform", "topic.name.format");
    Map.of(
            "grown", "in 2 partitions",
            "rekeyed", "(id number, v text)",
            "renamed", "(number number)",
            "reformatted", "key.format=plain",
            "uncompacted", "compact,delete")
        .forEach(
            (table, found) -> {
              assertThat(sources.get(table).awaitStop()).contains(found, "Delete the topic");
              assertThat(routed.records(table)).hasSize(2);
            });

    Topics.get(admin.deleteTopics(List.of(routed.topic("rekeyed"))).all());
    sources.get("rekeyed").connector().restart();
    routed.awaitEqual("rekeyed");
  }

  @Test
  void aRowThatIsTooLargeStopsTheSourceUntilTheLimitIsRaised() {
    Workload.tables(db, 1, "t");
    Source source = new Source(rig, db, "t").start().awaitLoaded("t");

    db.execute("insert into t values (2, 'before'), (42, repeat('x', 1500000)), (3, 'after')");

    String setting = "producer.override.max.request.size";
    assertThat(source.awaitStop())
        .contains("public.t", "::text) = 1500000", setting)
        .doesNotContain("xxx", "{\"id\":42}");
    source.connector().reconfigure(Map.of(setting, "2000000"));
    source.awaitEqual("t");
    assertThat(source.resyncs("t")).isZero();
  }

  @Test
  void aLostCatalogIsWrittenAgain() {
    Workload.tables(db, 2, "t");
    Source source = new Source(rig, db, "t").start().awaitLoaded("t");
    Json entry = source.entry("t");

    Topics.get(rig.topics().admin().deleteTopics(List.of(rig.catalogTopic())).all());
    db.execute("delete from t where id = 1");

    source.awaitEqual("t").awaitLoaded("t").awaitStored();
    assertThat(source.entry("t")).isEqualTo(entry);
    assertThat(setting(rig.catalogTopic(), "cleanup.policy")).isEqualTo("compact");
  }

  @Test
  void aClusterThatIsNotTheWorkersStopsTheSource() {
    Workload.tables(db, 2, "t");
    rig.worker();
    LocalKafka other =
        new LocalKafka(
            Build.INSTALLATION,
            rig.folder("kafka"),
            Ports.free(),
            Ports.free(),
            Map.of(),
            Jvm.QUICK);
    other.start();
    try {
      Source source =
          new Source(rig, db, "t")
              .with("kafka.bootstrap.servers", other.bootstrapServers())
              .start();

      assertThat(source.awaitStop()).contains(source.topic("t"), "kafka.bootstrap.servers");
    } finally {
      other.kill();
    }
  }

  /** A source whose topic has this key in its first partition. */
  private Source filled(String table, String policy, int partitions, String key) {
    Source source = new Source(rig, db, table);
    rig.topics().create(source.topic(table), partitions, Map.of("cleanup.policy", policy));
    Topics.get(
        rig.topics()
            .producer()
            .send(
                new ProducerRecord<>(
                    source.topic(table), 0, Topics.bytes(key), Topics.bytes("{}"))));
    return source;
  }

  private String setting(String topic, String name) {
    ConfigResource resource = resource(topic);
    return Topics.get(rig.topics().admin().describeConfigs(List.of(resource)).all())
        .get(resource)
        .get(name)
        .value();
  }

  private static ConfigResource resource(String topic) {
    return new ConfigResource(ConfigResource.Type.TOPIC, topic);
  }
}

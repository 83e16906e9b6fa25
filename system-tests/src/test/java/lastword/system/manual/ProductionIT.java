package lastword.system.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import lastword.system.harness.Command;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The recipes of docs/production.md. */
class ProductionIT {
  @RegisterExtension final Rig rig = new Rig();

  @Test
  void aDeletedRowsValuesLeaveAnIdleTopicAfterTheLagAndAResync() throws Exception {
    Database db = rig.database();
    db.execute(
        "create table t (id int primary key, name text)",
        "insert into t select n, 'name ' || n from generate_series(1, 100) n");
    Map<String, String> config = rig.sourceConfig(db, "t");
    Page.read("docs/production.md")
        .section("Erasing personal data")
        .blocks("properties")
        .get(0)
        .replace("86400000", "1000")
        .lines()
        .forEach(line -> config.put(line.split("=", 2)[0], line.split("=", 2)[1]));
    rig.deploy(config);
    String topic = db.name() + ".public.t";
    awaitEqual(db, "t");
    assertThat(values(topic)).contains("{\"id\":7,\"name\":\"name 7\"}");

    db.execute("delete from t where id = 7");
    awaitEqual(db, "t");
    long lagPassed = System.currentTimeMillis() + 1000;
    rig.await(() -> assertThat(System.currentTimeMillis()).isGreaterThan(lagPassed));
    command("resync", topic);

    rig.await(() -> assertThat(values(topic)).doesNotContain("{\"id\":7,\"name\":\"name 7\"}"));
    awaitEqual(db, "t");
  }

  @Test
  void aTableMovesToAnotherSourceAndKeepsItsTopic() throws Exception {
    Database db = rig.database();
    db.execute(
        "create table a (id int primary key); create table b (id int primary key)",
        "insert into a values (1); insert into b values (1), (2)");
    Connector first = rig.deploy(rig.sourceConfig(db, "a, b"));
    awaitEqual(db, "b");

    first.reconfigure(Map.of("tables", "a"));
    rig.await(() -> assertThat(command("status")).containsPattern("public\\.b +dropped"));
    db.execute("delete from b where id = 1; insert into b values (3); insert into a values (2)");
    Map<String, String> second = rig.sourceConfig(db, "b");
    second.put("topic.adopt", "true");
    rig.deploy(second);

    awaitEqual(db, "a");
    awaitEqual(db, "b");
  }

  private String command(String... arguments) throws Exception {
    List<String> line = new ArrayList<>(List.of(arguments));
    line.addAll(
        List.of("-b", rig.kafka().bootstrapServers(), "--catalog-topic", rig.catalogTopic()));
    return Command.run(0, line.toArray(String[]::new));
  }

  private void awaitEqual(Database db, String table) {
    rig.await(
        () ->
            assertThat(rig.topics().lastValues(db.name() + ".public." + table))
                .isEqualTo(db.json(table, "id")));
  }

  private List<String> values(String topic) {
    return rig.topics().records(topic).stream()
        .map(ConsumerRecord::value)
        .map(Topics::text)
        .toList();
  }
}

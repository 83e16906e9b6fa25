package lastword.system.sink;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import lastword.system.harness.Connector;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import lastword.system.harness.Topics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Source and sink together: the copy has the table's types and rows. */
class MirrorIT {
  private static final String TYPES_ONLY = "(?s)create table zoo.*";

  @RegisterExtension final Rig rig = new Rig();

  static String workload(String name) throws IOException {
    try (var sql = MirrorIT.class.getResourceAsStream("/workload/" + name)) {
      return new String(sql.readAllBytes(), UTF_8);
    }
  }

  private Sink sinkOf(Database from, String... sql) {
    return new Sink(rig, rig.secondDatabase(), sql)
        .with("topics.regex", from.name() + "\\..*", "table.name.format", "${schema}.${table}");
  }

  private void awaitEqual(Database from, Sink sink, String table) {
    String rows = "select r::text from " + table + " r order by 1";
    rig.await(() -> assertThat(sink.db.column(rows)).containsExactlyElementsOf(from.column(rows)));
  }

  @Test
  void everyTypeComesThroughTheSame() throws IOException {
    Database from = rig.database();
    String zoo = workload("types.sql");
    from.execute(zoo);
    rig.deploy(rig.sourceConfig(from, "zoo"));
    Sink created = sinkOf(from, zoo.replaceAll(TYPES_ONLY, "")).start();
    Sink existing = sinkOf(from, zoo, "truncate zoo").start();
    Sink bare = sinkOf(from).start();
    awaitEqual(from, created, "zoo");
    awaitEqual(from, existing, "zoo");
    from.execute("update zoo set id = id + 100 where id % 2 = 0", "update zoo set flag = true");
    awaitEqual(from, created, "zoo");
    awaitEqual(from, existing, "zoo");
    assertThat(created.columns("zoo")).isEqualTo(existing.columns("zoo"));
    String fallbacks =
        "select id, to_jsonb(h), m::text, to_jsonb(p), pos::int, moods::text, docs::text, jb::text"
            + " from zoo order by id";
    rig.await(() -> assertThat(bare.db.rows(fallbacks)).isEqualTo(from.rows(fallbacks)));
    assertThat(bare.columns("zoo"))
        .contains(
            "h jsonb", "m text", "p jsonb", "pos integer", "moods text[]", "n2 numeric(10,2)");
  }

  @Test
  void everyTypeComesThroughAsStructsToo() throws IOException {
    Database from = rig.database();
    String zoo = workload("types.sql");
    from.execute(zoo);
    Map<String, String> source = rig.sourceConfig(from, "zoo");
    source.putAll(
        Map.of(
            "value.converter",
            Sink.JSON,
            "key.format",
            "connect-json",
            "columns.as.text",
            "zoo.ints, zoo.f4, zoo.f8"));
    rig.deploy(source);
    String types = zoo.replaceAll(TYPES_ONLY, "");
    Sink structs =
        sinkOf(from, types).with("key.converter", Sink.JSON, "value.converter", Sink.JSON).start();
    Sink bytes = sinkOf(from, types).start();
    awaitEqual(from, structs, "zoo");
    awaitEqual(from, bytes, "zoo");
  }

  @Test
  void theCopyFollowsTheTablesShape() {
    Database from = rig.database();
    String odd = "\"Sales Ü\".\"a.b \"\"c\"\"\"";
    from.execute(
        "create table t (id int primary key, n numeric(4,1), s varchar(2), x text, u int, gone"
            + " int)",
        "insert into t values (1, 1.5, 'a', 'abc', 1, 1)",
        "create schema \"Sales Ü\"; create table "
            + odd
            + " (\"K\" text, k date, \"v?\" text, primary key (k, \"K\"))",
        "create table empty (id uuid primary key, at timestamptz(3))");
    rig.deploy(rig.sourceConfig(from, "*.*"));
    Sink sink = sinkOf(from).start();
    awaitEqual(from, sink, "t");
    awaitEqual(from, sink, "empty");
    assertThat(sink.columns("empty")).containsExactly("id uuid", "at timestamp(3) with time zone");
    from.execute(
        "insert into " + odd + " values ('a', '2024-01-01', '__debezium_unavailable_value')",
        "alter table t alter n type numeric(8,4), alter s type text, alter id type bigint, add"
            + " later int, drop gone, alter x type int using length(x), alter u type uuid using"
            + " md5(u::text)::uuid",
        "insert into t values (5000000000, 1.2345, 'long', 7, null, 3)");
    String rows = "select id, n, s, x, u, later from t order by id";
    rig.await(() -> assertThat(sink.db.rows(rows)).isEqualTo(from.rows(rows)));
    assertThat(sink.db.column("select gone from t")).containsOnlyNulls();
    awaitEqual(from, sink, odd);

    // It meets the records of the old shape first, one at a time.
    Sink late =
        sinkOf(from)
            .with(
                "consumer.override.max.poll.records",
                "1",
                "consumer.override.max.partition.fetch.bytes",
                "1")
            .start();
    awaitEqual(from, late, "t");
    assertThat(late.columns("t"))
        .containsExactly(
            "id bigint", "n numeric(8,4)", "s text", "x integer", "u uuid", "later integer");
  }

  @Test
  void aColumnThatIsAddedInASteadyFlowLosesNoValue() {
    Database from = rig.database();
    from.execute("create table t (id serial primary key)", "insert into t default values");
    Map<String, String> source = rig.sourceConfig(from, "t");
    source.put("producer.override.linger.ms", "0");
    rig.deploy(source);
    Sink sink = sinkOf(from).start();
    awaitEqual(from, sink, "t");
    // The pauses are the load's pace. Each row is written once, so nothing mends a lost value.
    from.execute(
        """
        do $$ begin
          for c in 1 .. 6 loop
            execute format('alter table t add c%s int', c);
            for i in 1 .. 300 loop
              execute format('insert into t (c%s) values (%s)', c, i);
              commit;
              perform pg_sleep(0.003);
            end loop;
          end loop;
        end $$
        """);
    awaitEqual(from, sink, "t");
  }

  @Test
  void aColumnThatWouldRoundTheSourcesIsRefused() {
    Database from = rig.database();
    from.execute("create table t (id int primary key, f float8)");
    rig.deploy(rig.sourceConfig(from, "t"));
    assertThat(
            sinkOf(from, "create table t (id int primary key, f real)")
                .start()
                .connector
                .awaitFailure())
        .contains("would round the source's double precision");
  }

  @Test
  void aRecreatedTopicIsSweptOnlyOnceItsSourceHasLoadedIt() {
    Database from = rig.database();
    String table = "\"t?\"";
    from.execute(
        "create table " + table + " as select '{' || g as id from generate_series(1, 300) g",
        "alter table " + table + " add primary key (id)");
    Map<String, String> config = rig.sourceConfig(from, table);
    config.putAll(Map.of("key.format", "plain", "backfill.rows.per.second", "100"));
    Connector source = rig.deploy(config);
    Sink sink = sinkOf(from).start();
    awaitEqual(from, sink, table);
    source.stop();
    Topics.get(
        rig.topics()
            .admin()
            .deleteTopics(sink.db.column("select distinct topic from lastword_offsets"))
            .all());
    from.execute("delete from " + table + " where id = '{7'");
    source.resume();
    awaitEqual(from, sink, table);
    assertThat(sink.metric("RowsDeleted") + sink.metric("RowsSwept")).isEqualTo(1);
  }
}

package lastword.system.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lastword.system.harness.Database;
import lastword.system.harness.Rig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** DDL changes rows without sending them. Each case has a table of its own. */
class DdlIT {
  /** By table, for which {@code $} stands. */
  private static final Map<String, String> CHANGING =
      Map.ofEntries(
          Map.entry("defaulted", "alter table $ add c int not null default 7"),
          Map.entry("volatile", "alter table $ add c float default random()"),
          Map.entry("serial", "alter table $ add c serial"),
          Map.entry("rewritten", "alter table $ alter v type text using upper(v)"),
          Map.entry("retyped", "alter table $ alter v type int using length(v)"),
          Map.entry("widened", "alter table $ alter id type bigint"),
          Map.entry("shifted", "alter table $ alter id type int using id + 100"),
          Map.entry("dropped", "alter table $ drop v"),
          Map.entry("renamed", "alter table $ rename v to w"),
          Map.entry("replaced", "alter table $ drop v, add v text"),
          Map.entry("filled", "alter table $ add c int; alter table $ alter c type int using id"),
          Map.entry("labelled", "alter type mood rename value 'sad' to 'blue'"),
          Map.entry(
              "redone",
              "alter table $ add c text; update $ set c = 'old'; alter table $ drop c; alter table"
                  + " $ add c text"),
          Map.entry("refitted", "alter type pair drop attribute b, add attribute b text"),
          Map.entry("nested", "alter type place add attribute zip text"),
          Map.entry(
              "remade",
              "drop table $; create table $ (id int primary key); insert into $ values (2)"),
          Map.entry(
              "swapped",
              "create table n (id int primary key); drop table $; alter table n rename to $"),
          Map.entry(
              "masked",
              "alter table $ rename v to w; update $ set w = 'x'; alter table $ rename w to v"),
          Map.entry("traded", "call trade(); update $ set v = 'x'; call trade()"),
          Map.entry(
              "anonymous",
              "alter table $ replica identity using index alias; update $ set id = -id; alter table"
                  + " $ replica identity default"));

  private static final Map<String, String> HARMLESS =
      Map.of(
          "vacuumed", "vacuum full $",
          "clustered", "cluster $ using $_pkey",
          "indexed", "create index on $ (v); alter table $ alter v set not null",
          "lengthened", "alter table $ alter v type varchar(20)",
          "listed", "alter type color add value 'green' before 'red'",
          "extended", "alter table $ add c int; update $ set c = 1");

  @RegisterExtension final Rig rig = new Rig();

  @ParameterizedTest(name = "while stopped: {0}")
  @ValueSource(booleans = {false, true})
  void changedRowsAreSentAgainAndNoOthers(boolean stopped) {
    Database db = rig.database();
    String[] tables =
        Stream.concat(CHANGING.keySet().stream(), HARMLESS.keySet().stream())
            .toArray(String[]::new);
    Workload.tables(db, 3, tables);
    db.execute(
        """
        create type mood as enum ('sad'); alter table labelled add m mood[] default '{sad}';
        create type color as enum ('red'); alter table listed add c color default 'red';
        create type place as (city text); alter table nested add p place;
        update nested set p = row('Oslo');
        create type pair as (a text, b text); alter table refitted add p pair default row('x', 'y');
        alter table extended add old int; alter table extended drop old;
        alter table lengthened alter v type varchar(10);
        alter table anonymous alter v set not null; create unique index alias on anonymous (v);
        alter table traded add w text default 'w';
        create procedure trade() language plpgsql as $$ begin
          alter table traded rename v to x; alter table traded rename w to v;
          alter table traded rename x to w; end $$
        """);
    Source source = new Source(rig, db, "public.*").start().awaitLoaded(tables);
    if (stopped) {
      source.awaitStored();
      source.connector().stop();
    }

    for (Map<String, String> cases : List.of(CHANGING, HARMLESS)) {
      cases.forEach(
          (table, ddl) -> {
            // Changes of the old shape are then still in the stream when the new one is found.
            if (stopped) {
              db.execute("update " + table + " set v = 'before' where id = 1");
            }
            db.execute(ddl.replace("$", table));
          });
    }
    if (stopped) {
      source.connector().resume();
    }

    source.awaitSurvey();
    source.awaitEqual(tables);
    assertThat(HARMLESS.keySet())
        .allSatisfy(table -> assertThat(source.resyncs(table)).as(table).isZero());
    assertThat(source.entry("lengthened").toString()).contains("character varying(20)");
  }

  @Test
  void aTableThatIsMadeAgainMayGetItsKeyALittleLater() {
    Database db = rig.database();
    Workload.tables(db, 3, "t");
    Source source = new Source(rig, db, "t").start().awaitLoaded("t");
    db.execute("drop table t; create table t (id int, v text); insert into t values (2, 'new')");
    rig.await(
        () ->
            assertThat(rig.worker().log())
                .content()
                .containsPattern(source.name() + ".*public.t has no primary key.*Trying again"));
    db.execute("alter table t add primary key (id)");
    source.awaitEqual("t");
  }

  @Test
  void aNewColumnWithNoDefaultSendsNothing() {
    Database db = rig.database();
    Workload.tables(db, 3, "t");
    Source source = new Source(rig, db, "public.*").start().awaitLoaded("t");

    db.execute("alter table t add c numeric(5,1)", "vacuum full t");
    source.awaitSurvey();

    assertThat(source.resyncs("t")).isZero();
    assertThat(source.records("t")).hasSize(3);
    assertThat(source.entry("t").toString()).contains("numeric(5,1)");
  }

  @Test
  void tablesComeAndGoWhileTheOthersCarryOn() throws SQLException {
    Database db = rig.database();
    Workload.tables(db, 2, "gone", "stays", "a", "b");
    db.execute(
        "create schema aside; create table aside.late (id int primary key)",
        "delete from b where id = 1");
    Source source =
        new Source(rig, db, "gone, public.*").start().awaitLoaded("gone", "stays", "a", "b");
    Map<String, String> last = source.values("gone");

    db.execute(
        "drop table gone",
        "alter table a rename to c; alter table b rename to a; alter table c rename to b",
        "create table heir (primary key (id)) inherits (stays); insert into heir values (7)",
        "create table keyless () inherits (stays); insert into keyless values (8)",
        "insert into stays values (3)",
        "update stays set v = 'all'");

    source.awaitEqual("a", "b", "heir");
    source.awaitValues("stays", () -> db.json("only stays", "id"));
    source.awaitLog("The table of topic " + source.topic("gone") + " is gone");
    assertThat(source.values("gone")).isEqualTo(last).isNotEmpty();

    try (Connection writer = Workload.begin(db, "insert into aside.late values (1)")) {
      source.connector().reconfigure(Map.of("tables", "public.*, aside.late"));
      rig.await(
          () ->
              assertThat(source.log())
                  .containsPattern("aside.late waits for transactions|publish aside.late yet"));
      writer.commit();
    }
    String late = db.name() + ".aside.late";
    rig.await(() -> assertThat(rig.topics().lastValues(late)).hasSize(1));
    db.execute("insert into aside.late values (2)");
    rig.await(() -> assertThat(rig.topics().lastValues(late)).hasSize(2));
  }
}

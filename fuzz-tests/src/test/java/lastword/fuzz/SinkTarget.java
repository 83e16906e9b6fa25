package lastword.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static lastword.postgres.shape.Form.Scalar.HSTORE;
import static lastword.postgres.shape.Form.Scalar.JSON;
import static lastword.postgres.shape.Form.Scalar.NUMBER;
import static lastword.postgres.shape.Form.Scalar.TEXT;
import static lastword.postgres.shape.Form.Scalar.TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import lastword.postgres.TableName;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.PgType;
import lastword.sink.config.SinkConfig;
import lastword.sink.decode.BadRecord;
import lastword.sink.decode.Cell;
import lastword.sink.decode.Change;
import lastword.sink.decode.Decoder;
import lastword.sink.decode.Needs;
import lastword.sink.decode.Unfitted;
import lastword.sink.shape.Layout;
import lastword.sink.shape.Route;
import lastword.sink.shape.Slot;
import lastword.sink.shape.Target.KeyPart;
import lastword.sink.shape.Target.UniqueKey;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * A record, given as key, bar and value, is a change whose cells Postgres can take as text, or a
 * bad record whose message does not quote it. Nothing else may stop the task.
 */
final class SinkTarget implements Target {
  private static final String PRIVATE = "hush";
  private static final String SCHEMA =
      "{'schema':{'type':'struct','fields':[{'field':'%s','type':'%s','name':'%s','parameters':{'scale':'2'}}]},'payload':{'%1$s':%s}}";
  private static final String STRUCT =
      "{'schema':{'type':'struct','fields':[{'field':'t','type':'struct','name':'io.debezium.data.%s','fields':[{'field':'%s','type':'int32'},{'field':'%s','type':'bytes'}]}]},'payload':{'t':%s}}";

  private final List<Slot> slots = new ArrayList<>();
  private final Layout layout;
  private final List<SinkConfig> configs = List.of(config("row"), config("debezium"));

  SinkTarget() {
    slot("id", PgType.INT8, NUMBER, Slot.Kind.INTEGER);
    slot("t", 25, TEXT, Slot.Kind.TEXT);
    slot("n", PgType.NUMERIC, NUMBER, Slot.Kind.DECIMAL);
    slot("j", PgType.JSONB, JSON, Slot.Kind.OTHER);
    slot("b", PgType.BYTEA, TEXT, Slot.Kind.BYTES);
    slot("at", PgType.TIMESTAMP, TIMESTAMP, Slot.Kind.TIMESTAMP);
    slot("d", 1082, TEXT, Slot.Kind.TEMPORAL);
    slot("ns", 1231, Forms.array(NUMBER), Slot.Kind.DECIMAL);
    slot("c", 0, Forms.composite(HSTORE, Forms.array(JSON)), Slot.Kind.OTHER);
    UniqueKey key = new UniqueKey(true, false, List.of(new KeyPart(slots.get(0), "=", "")));
    var table =
        new lastword.sink.shape.Target(
            1, new TableName("s", "t"), "t", slots, List.of(key), false, false, false, List.of());
    layout = new Layout(new Route("t", "t"), table, key, Set.of(), false, null).withEveryColumn();
  }

  @Override
  public List<byte[]> seeds() {
    return Target.texts(
        "{'id':1}|{'id':1,'t':'hush\\u00e9\\ud83d\\udd11','n':1.50,'j':{'a':[1]},'b':'\\\\x00ff'}",
        "7|{'at':'2024-02-29T01:02:03.25+01:00','d':'2024-02-29','ns':[[1e2,null]]}",
        "'7'|{'c':{'a':{'k':'hush'},'b':[{},'s']},'__deleted':'false','T':true}",
        "{'id':'2e0'}|{'op':'u','after':{'t':'__debezium_unavailable_value','n':'3.10'}}",
        "1|{'schema':{'type':'struct','fields':[{'field':'j','type':'map','keys':{'type':'int8'},"
            + "'values':{'type':'array','items':{'type':'double'}}}]},'payload':{'j':[[1,[0.5]]]}}",
        "1|" + SCHEMA.formatted("n", "bytes", "org.apache.kafka.connect.data.Decimal", "'AQ=='"),
        "1|" + SCHEMA.formatted("d", "int32", "org.apache.kafka.connect.data.Date", "19000"),
        "1|" + SCHEMA.formatted("at", "int64", "io.debezium.time.MicroTimestamp", "1700000000"),
        "1|" + SCHEMA.formatted("t", "int64", "io.debezium.time.NanoTime", "86400"),
        "1|" + SCHEMA.formatted("d", "string", "io.debezium.time.Date", "'hush'"),
        "1|" + SCHEMA.formatted("t", "bytes", "io.debezium.data.Bits", "'AQ=='"),
        "1|"
            + STRUCT.formatted(
                "VariableScaleDecimal", "scale", "value", "{'scale':1,'value':'AQ=='}"),
        "1|" + STRUCT.formatted("VariableScaleDecimal", "scale", "value", "{'value':'AQ=='}"),
        "1|" + STRUCT.formatted("geometry.Geometry", "srid", "wkb", "{'srid':1}"),
        SCHEMA.formatted("id", "int32", "k", "1") + "|{}");
  }

  @Override
  public boolean accepts(byte[] input) {
    String[] parts = new String(input, ISO_8859_1).split("\\|", 2);
    byte[] value = parts.length == 1 ? null : parts[1].getBytes(ISO_8859_1);
    SinkRecord record = new SinkRecord("t", 0, null, parts[0].getBytes(ISO_8859_1), null, value, 0);
    return configs.stream().filter(config -> decodes(record, config)).count() > 0;
  }

  private boolean decodes(SinkRecord record, SinkConfig config) {
    try {
      Needs needs = Needs.of(record, config);
      if (needs != null && needs.schema() != null) {
        layout.fitted(needs.schema());
      }
    } catch (BadRecord refused) {
      // The decoder meets such records too, once a table is bound.
    }
    try {
      Change change = new Decoder(config).decode(record, layout);
      assertThat(change.key().cell(0)).isNotNull();
      (change instanceof Change.Put put ? Arrays.stream(put.cells()) : Stream.<byte[]>empty())
          .filter(Objects::nonNull)
          .filter(cell -> !Cell.isAbsent(cell) && !Cell.isUnchanged(cell))
          .forEach(
              cell ->
                  assertThat(cell)
                      .doesNotContain(0)
                      .isEqualTo(new String(cell, UTF_8).getBytes(UTF_8)));
      return true;
    } catch (BadRecord refused) {
      // Damage can make a value into a field's name, and names are quoted.
      if (!refused.getMessage().matches("(?s).*(the field|no attribute) .*")) {
        assertThat(refused).hasMessageNotContaining(PRIVATE);
      }
      return false;
    } catch (Unfitted needsAColumn) {
      return false;
    }
  }

  private void slot(String name, long oid, Form form, Slot.Kind kind) {
    Integer scale =
        kind == Slot.Kind.DECIMAL || kind == Slot.Kind.TIMESTAMP ? Integer.valueOf(2) : null;
    slots.add(
        new Slot(
            slots.size(),
            name,
            Forms.type(oid, form),
            "",
            "",
            kind,
            scale,
            false,
            false,
            false,
            false));
  }

  private static SinkConfig config(String format) {
    return new SinkConfig(
        Map.of("connection.url", "postgres://127.0.0.1/unused", "value.format", format));
  }
}

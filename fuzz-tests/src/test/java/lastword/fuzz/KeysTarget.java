package lastword.fuzz;

import static lastword.postgres.shape.Form.Scalar.HSTORE;
import static lastword.postgres.shape.Form.Scalar.JSON;
import static lastword.postgres.shape.Form.Scalar.NUMBER;
import static lastword.postgres.shape.Form.Scalar.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import lastword.postgres.json.KeyCodec;
import lastword.postgres.json.KeyFormat;
import lastword.postgres.shape.Column;
import lastword.postgres.shape.Form;
import lastword.postgres.shape.PgType;

/**
 * A sweep reads keys that anyone may have written. Each is a whole key or none, and never a stop.
 */
final class KeysTarget implements Target {
  private final List<KeyCodec> codecs =
      List.of(
          KeyFormat.JSON.codec(List.of(column("a", 0, NUMBER), column("b", 0, JSON))),
          KeyFormat.JSON.codec(
              List.of(
                  column("a", 0, Forms.array(Forms.composite(JSON, HSTORE))),
                  column("b", 0, new Form.Money(2, ",")))),
          KeyFormat.CONNECT_JSON.codec(
              List.of(column("a", PgType.INT4, NUMBER), column("b", PgType.BYTEA, TEXT))));

  @Override
  public List<byte[]> seeds() {
    return Target.texts(
        "{'a':1,'b':{'x':['é\\n',null]}}",
        "{'a':[{'a':true,'b':{'k':'v','n':null}},null],'b':1.50}",
        "{'a':[[{'a':'s'}]],'b':'$1'}",
        "{'schema':{'type':'struct','fields':[{'type':'int32','optional':false,'field':'a'},"
            + "{'type':'bytes','optional':false,'field':'b'}],'optional':false},"
            + "'payload':{'a':1,'b':'AAE='}}",
        "{\0'\0a\0'\0:\0001\0,\0'\0b\0'\0:\0002\0}\0");
  }

  @Override
  public boolean accepts(byte[] input) {
    List<List<String>> read =
        codecs.stream().map(codec -> codec.read(input)).flatMap(Optional::stream).toList();
    assertThat(read).allSatisfy(key -> assertThat(key).hasSize(2).doesNotContainNull());
    return !read.isEmpty();
  }

  private static Column column(String name, long oid, Form form) {
    return new Column(1, name, Forms.type(oid, form), "", -1, false, "", false);
  }
}

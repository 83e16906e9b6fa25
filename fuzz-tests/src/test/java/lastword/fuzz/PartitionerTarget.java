package lastword.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import lastword.partitioner.ModuloKey;
import lastword.partitioner.Placement;

/** The modulo partitioner's scanner finds the id that Jackson finds, and fails only by refusing. */
final class PartitionerTarget implements Target {
  private static final int PARTITIONS = 97;
  private static final int REFUSED = -1;
  private static final JsonFactory JSON = new JsonFactory();

  @Override
  public List<byte[]> seeds() {
    return Target.texts(
        "-130",
        "{'id':'123456789012345678901234567890'}",
        "{'a':{'id':1},'b':['id',{'id':3}],'é':'\\'id\\':1,}','c':-1.5e+3, 'id' : 130}",
        "{'\\u0069d':130,'i\\td':null}",
        "{'schema':{'type':'struct'},'payload':{'id':130}}");
  }

  @Override
  public boolean accepts(byte[] input) {
    for (ModuloKey rule : ModuloKey.values()) {
      assertThat(place(rule, input)).isBetween(REFUSED, PARTITIONS - 1);
    }
    int found = place(ModuloKey.field("id"), input);
    List<String> ids = ids(input);
    if (ids != null) {
      boolean one = ids.size() == 1 && ids.get(0).matches("-?[0-9]+");
      int expected =
          one ? new BigInteger(ids.get(0)).mod(BigInteger.valueOf(PARTITIONS)).intValue() : REFUSED;
      // Digits that are written as escapes may be refused.
      assertThat(found)
          .isIn(expected, one && !new String(input, UTF_8).contains("\\u003") ? expected : REFUSED);
    }
    return found != REFUSED;
  }

  private static int place(Placement rule, byte[] key) {
    try {
      return rule.partition(key, PARTITIONS);
    } catch (IllegalArgumentException refused) {
      assertThat(refused).hasMessageContaining("key");
      return REFUSED;
    }
  }

  /** The fields named id; null unless the key is one valid object, and no envelope. */
  private static List<String> ids(byte[] key) {
    String text = new String(key, UTF_8);
    List<String> ids = new ArrayList<>();
    try (JsonParser parser = JSON.createParser(text)) {
      if (!Arrays.equals(text.getBytes(UTF_8), key)
          || parser.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        if (name.equals("payload")) {
          return null;
        }
        parser.nextToken();
        if (name.equals("id")) {
          ids.add(parser.getText());
        }
        parser.skipChildren();
      }
      return parser.nextToken() == null ? ids : null;
    } catch (IOException invalid) {
      return null;
    }
  }
}

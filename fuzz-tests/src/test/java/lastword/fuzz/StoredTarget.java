package lastword.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import lastword.compaction.catalog.CatalogEntry;
import lastword.compaction.catalog.CatalogRecords;
import lastword.compaction.stored.FormatException;
import lastword.source.offset.Checkpoint;
import lastword.source.offset.TableState;

/**
 * Catalog records and the tables of an offset are refused, or are written again as they were read.
 */
final class StoredTarget implements Target {
  private static final String CATALOG =
      "../compaction-core/src/test/resources/lastword/compaction/catalog/";

  @Override
  public List<byte[]> seeds() {
    return Stream.concat(
            Stream.of("entry", "resync", "report").map(StoredTarget::sample),
            Target.texts(
                "{'t':{'backfill':['7'],'claim':'c','generation':2,'purged':4,'shape':'f',"
                    + "'sweep':true,'waiting':true,'withheld':['x']}}")
                .stream())
        .toList();
  }

  @Override
  public boolean accepts(byte[] input) {
    return Stream.<Runnable>of(
                () -> entry(input),
                () -> CatalogRecords.checkRequest(input),
                () -> CatalogRecords.checkReport(input),
                () -> tables(new String(input, UTF_8)))
            .filter(StoredTarget::passes)
            .count()
        > 0;
  }

  private static void entry(byte[] input) {
    CatalogEntry entry = CatalogEntry.parse("t", input);
    assertThat(entry.keys().partitions()).isPositive();
    assertThat(new String(input, UTF_8)).contains(Integer.toString(entry.keys().partitions()));
    assertThat(CatalogEntry.parse("t", entry.toJson()).toJson()).isEqualTo(entry.toJson());
  }

  private static void tables(String json) {
    String once = Checkpoint.tablesJson(states(json));
    assertThat(Checkpoint.tablesJson(states(once))).hasSameSizeAs(once);
  }

  private static Map<String, TableState> states(String json) {
    return new Checkpoint(null, 0, null, json).tableStates();
  }

  private static boolean passes(Runnable check) {
    try {
      check.run();
      return true;
    } catch (FormatException refused) {
      return false;
    }
  }

  private static byte[] sample(String name) {
    try {
      return Files.readAllBytes(Path.of(CATALOG + name + "-v1.json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

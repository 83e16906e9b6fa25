package lastword.compaction.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import lastword.compaction.stored.FormatException;
import org.junit.jupiter.api.Test;

/** Version 1 of the catalog's records, which every later release must go on reading. */
class CatalogFormatTest {
  private static final String ENTRY = sample("entry-v1.json");

  private static final CatalogEntry EXPECTED =
      new CatalogEntry(
          "shop.public.t",
          "abc",
          new CatalogEntry.Owner(
              "orders", "7451234567890123456", "shop", "public", "t", "lastword_orders"),
          new CatalogEntry.Keys(List.of("id"), "json", "id number", "murmur2", 12),
          List.of(
              new CatalogEntry.ColumnType("id", "bigint", "bigint"),
              new CatalogEntry.ColumnType("mood", "public.mood", "text")),
          true,
          3,
          List.of("3"));

  @Test
  void anEntryIsWrittenAndReadAsItAlwaysWas() {
    assertThat(EXPECTED.toJson()).asString(UTF_8).isEqualTo(ENTRY);
    assertThat(parse(ENTRY)).isEqualTo(EXPECTED);
  }

  @Test
  void aRequestIsWrittenAndReadAsItAlwaysWas() {
    byte[] json = sample("resync-v1.json").getBytes(UTF_8);

    assertThat(new ResyncRequest(3, true).toJson()).isEqualTo(json);
    assertThat(ResyncRequest.parse("t", json)).isEqualTo(new ResyncRequest(3, true));
  }

  @Test
  void aReportIsWrittenAndReadAsItAlwaysWas() {
    byte[] json = sample("report-v1.json").getBytes(UTF_8);
    List<SourceReport.Table> tables =
        List.of(new SourceReport.Table("public.t", "backfill", 10, 40, 12));
    SourceReport report =
        new SourceReport(
            "orders", 1_700_000_000_000L, "failed", "Why.", "pub", "json", 250, 4096, tables);

    assertThat(SourceReport.parse("orders", json)).isEqualTo(report);
    assertThat(report.toRecord("catalog").value()).isEqualTo(json);
    assertThat(report.toRecord("catalog").key()).asString(UTF_8).isEqualTo("status/orders");
    assertThat(Catalog.heartbeatKey("orders")).asString(UTF_8).isEqualTo("heartbeat/orders");
  }

  @Test
  void aNewerRequestOrReportIsRefusedByName() {
    byte[] newer = "{\"version\":2}".getBytes(UTF_8);

    assertThatThrownBy(() -> ResyncRequest.parse("t", newer))
        .hasMessageContainingAll("resync request for t", "version 2", "Upgrade");
    assertThatThrownBy(() -> SourceReport.parse("orders", newer))
        .hasMessageContainingAll("report of orders", "version 2", "Upgrade");
  }

  @Test
  void anEntryWithNoColumnLeftOutSaysNothingOfThat() {
    String json = ENTRY.replace("\"leftOut\":[\"3\"],", "");

    assertThat(parse(json).leftOut()).isEmpty();
    assertThat(parse(json).toJson()).asString(UTF_8).isEqualTo(json);
  }

  @Test
  void aNewFieldIsIgnoredAndANewVersionRefused() {
    assertThat(parse(ENTRY.replace("\"loaded\"", "\"later\":[null,{}],\"loaded\"")))
        .isEqualTo(EXPECTED);
    assertThatThrownBy(() -> parse(ENTRY.replace("\"version\":1", "\"version\":2")))
        .isInstanceOf(FormatException.class)
        .hasMessageContainingAll("shop.public.t", "version 2", "Upgrade");
  }

  @Test
  void anEntryThatIsCutShortAnywhereIsRefused() {
    for (int length = 0; length < ENTRY.length(); length++) {
      String cut = ENTRY.substring(0, length);
      assertThatThrownBy(() -> parse(cut)).as(cut).isInstanceOf(FormatException.class);
    }
  }

  private static String sample(String name) {
    try (InputStream in = CatalogFormatTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), UTF_8).strip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static CatalogEntry parse(String json) {
    return CatalogEntry.parse("shop.public.t", json.getBytes(UTF_8));
  }
}

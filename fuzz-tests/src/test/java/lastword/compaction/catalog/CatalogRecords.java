package lastword.compaction.catalog;

import static org.assertj.core.api.Assertions.assertThat;

/** Round trips through the catalog's parsers that are package-private. */
public final class CatalogRecords {
  private CatalogRecords() {}

  public static void checkRequest(byte[] json) {
    ResyncRequest request = ResyncRequest.parse("t", json);
    assertThat(ResyncRequest.parse("t", request.toJson())).isEqualTo(request);
  }

  public static void checkReport(byte[] json) {
    byte[] once = SourceReport.parse("c", json).toRecord("catalog").value();
    assertThat(SourceReport.parse("c", once).toRecord("catalog").value()).isEqualTo(once);
  }
}

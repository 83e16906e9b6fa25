package lastword.postgres;

import java.util.Locale;

/** How a source names its slot, and how it marks a publication as its own. */
public final class SlotNames {
  public static final String PREFIX = "lastword_";

  private SlotNames() {}

  /** Slots belong to a whole cluster and allow few letters, so a digest keeps names apart. */
  public static String forConnector(String connector, String database) {
    String legal =
        connector
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "_")
            .replaceFirst("^" + PREFIX, "");
    String digest = Digest.of(connector, database);
    return PREFIX + legal.substring(0, Math.min(legal.length(), 40)) + "_" + digest;
  }

  /** The comment on a publication that the source made for this slot, and so may change or drop. */
  public static String publicationComment(String slot) {
    return "lastword slot " + slot;
  }
}

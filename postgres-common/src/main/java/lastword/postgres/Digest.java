package lastword.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/** Makes a name follow from what it stands for, so that a later run finds it again. */
public final class Digest {
  private Digest() {}

  /** Twelve hex digits. Stored offsets hang on these, so the rule must never change. */
  public static String of(String... parts) {
    return UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(UTF_8))
        .toString()
        .substring(24);
  }
}

package lastword.source.offset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import lastword.compaction.stored.Document;
import lastword.source.reconcile.Progress;
import org.junit.jupiter.api.Test;

class CheckpointTest {
  private static final Origin ORIGIN = new Origin("745", "shop", 16384, 2, 0x10, "pub");

  /** Version 1 of the offset, which every later release must go on reading. */
  private static String sample() throws IOException {
    try (InputStream in = CheckpointTest.class.getResourceAsStream("offset-v1.json")) {
      return new String(in.readAllBytes(), UTF_8).strip();
    }
  }

  /** Reads an offset as Connect does, whose numbers are all longs. */
  private static Checkpoint parse(String stored) {
    Document json = Document.parse("The sample", stored.getBytes(UTF_8));
    Map<String, Object> offset = new HashMap<>();
    for (String name : json.names()) {
      offset.put(
          name, stored.contains('"' + name + "\":\"") ? json.string(name) : json.number(name));
    }
    return Checkpoint.parse(offset);
  }

  @Test
  void aNewerOffsetIsRefusedByName() throws IOException {
    String newer = sample().replace("\"version\":1", "\"version\":2");

    assertThatThrownBy(() -> parse(newer))
        .hasMessageContainingAll("source's offset", "version 2", "Upgrade");
  }

  @Test
  void anOffsetIsWrittenAndReadAsItAlwaysWas() throws IOException {
    Map<String, TableState> states =
        Map.of(
            "a", new TableState(1, "c", "f", Progress.NONE, false, 4, List.of("x 9 2")),
            "b",
                new TableState(
                    2, "c", "f", new Progress(true, List.of("7", "x"), true), false, 0, List.of()),
            "c", new TableState(3, "c", "f", new Progress(true, null, false), true, 0, List.of()));
    Checkpoint checkpoint =
        new Checkpoint(
            ORIGIN,
            0x1000000A0L,
            new Landmark(0x100000090L, 1_700_000_000_000L),
            Checkpoint.tablesJson(states));

    assertThat(Document.write(checkpoint.toOffset())).isEqualTo(sample());
    assertThat(parse(sample())).isEqualTo(checkpoint);
    assertThat(parse(sample()).tableStates()).isEqualTo(states);
  }

  @Test
  void theOldestHoldKeepsBackPositionAndProgressAlike() {
    Checkpoints checkpoints = new Checkpoints(null);
    checkpoints.start(ORIGIN);
    Checkpoint held = checkpoints.safe();
    Runnable first = checkpoints.hold();
    checkpoints.advance(0x20);
    Runnable second = checkpoints.hold();
    checkpoints.advance(0x30);
    checkpoints.note("a", new TableState(1, "c", "f", Progress.NONE, false, 0, List.of()));

    second.run();
    assertThat(checkpoints.safe()).isEqualTo(held);
    first.run();
    assertThat(checkpoints.safe().lsn()).isEqualTo(0x30);
    assertThat(checkpoints.safe().tableStates()).containsOnlyKeys("a");
  }
}

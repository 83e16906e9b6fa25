package lastword.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The quick form of fuzzing: each target's seeds, and the same damage to them on every run. */
class SeededTest {
  private static final int ROUNDS = 20_000;

  @ParameterizedTest
  @EnumSource
  void aDamagedInputIsReadRightlyOrRefused(Parser parser) {
    Target target = parser.target();
    List<byte[]> seeds = target.seeds();
    seeds.forEach(seed -> accepts(target, seed));
    Random random = new Random(1);
    int accepted = 0;
    for (int i = 0; i < ROUNDS; i++) {
      byte[] input = seeds.get(random.nextInt(seeds.size()));
      do {
        input = damaged(input, seeds.get(random.nextInt(seeds.size())), random);
      } while (random.nextBoolean());
      accepted += accepts(target, input) ? 1 : 0;
    }
    assertThat(accepted).as("inputs that were taken").isBetween(ROUNDS / 100, ROUNDS * 99 / 100);
  }

  private static boolean accepts(Target target, byte[] input) {
    try {
      return target.accepts(input.clone());
    } catch (Throwable fault) {
      throw new AssertionError("For the input " + HexFormat.of().formatHex(input), fault);
    }
  }

  /** Replaces a few bytes by a few random ones, or by a piece of another input. */
  private static byte[] damaged(byte[] input, byte[] other, Random random) {
    int from = random.nextInt(input.length + 1);
    int to = Math.min(input.length, from + random.nextInt(3));
    ByteBuffer piece = ByteBuffer.wrap(other);
    if (random.nextBoolean()) {
      piece = ByteBuffer.allocate(random.nextInt(3));
      random.nextBytes(piece.array());
    } else {
      piece.position(random.nextInt(other.length + 1));
      piece.limit(Math.min(other.length, piece.position() + random.nextInt(9)));
    }
    return ByteBuffer.allocate(input.length - (to - from) + piece.remaining())
        .put(input, 0, from)
        .put(piece)
        .put(input, to, input.length - to)
        .array();
  }
}

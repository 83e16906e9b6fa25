package lastword.partitioner;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortcutTest {
  @Test
  void itsRemainderIsTheOneThatDivisionGives() {
    Random random = new Random(1);
    IntStream large =
        IntStream.concat(IntStream.of(Integer.MAX_VALUE), random.ints(5000, 1, Integer.MAX_VALUE));
    for (int divisor : IntStream.concat(IntStream.rangeClosed(1, 5000), large).toArray()) {
      long reciprocal = Shortcut.reciprocal(divisor);
      // The error is greatest around the highest multiple.
      int top = Integer.divideUnsigned(-1, divisor) * divisor;
      int[] numbers = {
        0, divisor - 1, divisor, top - 1, top, top + 1, -1, Integer.MIN_VALUE, random.nextInt()
      };
      for (int number : numbers) {
        assertThat(Shortcut.remainder(number, divisor, reciprocal))
            .as("%d mod %d", number, divisor)
            .isEqualTo(Integer.remainderUnsigned(number, divisor));
      }
    }
  }
}

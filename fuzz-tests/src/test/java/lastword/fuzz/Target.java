package lastword.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.Stream;

/** One parser, and what must hold for it whatever the input. */
public interface Target {
  /** Inputs to start from, among them all that once showed a fault. */
  List<byte[]> seeds();

  /** Whether the parser took the input. Anything thrown is a fault. */
  boolean accepts(byte[] input) throws Exception;

  /** Seeds that are written with ' for ". */
  static List<byte[]> texts(String... texts) {
    return Stream.of(texts).map(text -> text.replace('\'', '"').getBytes(UTF_8)).toList();
  }
}

package lastword.cli.kafka;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import lastword.compaction.Key;
import lastword.postgres.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Groups entries by key in bounded memory. They go to a temporary file in blocks, by the key's
 * hash, and come back one hash bucket at a time, in the order in which they were added.
 */
public final class Buckets implements AutoCloseable {

  private record Block(long position, int length) {}

  private static final class Bucket {
    final ByteArrayOutputStream pending = new ByteArrayOutputStream();
    final List<Block> blocks = new ArrayList<>();
  }

  private static final int BITS = 10;
  private static final int BLOCK = 28 << 10;

  private final List<Bucket> buckets = Stream.generate(Bucket::new).limit(1 << BITS).toList();
  private @Nullable FileChannel file;

  public void add(byte[] key, byte[] data) {
    Bucket bucket = buckets.get((new Key(key).hashCode() * 0x9e3779b9) >>> (32 - BITS));
    bucket.pending.writeBytes(
        ByteBuffer.allocate(8).putInt(key.length).putInt(data.length).array());
    bucket.pending.writeBytes(key);
    bucket.pending.writeBytes(data);
    if (bucket.pending.size() >= BLOCK) {
      try {
        spill(bucket);
      } catch (IOException e) {
        throw failed(e);
      }
    }
  }

  private void spill(Bucket bucket) throws IOException {
    if (file == null) {
      // Where it can, Java unlinks the file at once, so that not even a kill leaves it behind.
      file =
          FileChannel.open(
              Files.createTempFile("lastword", ".keys"),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    ByteBuffer bytes = ByteBuffer.wrap(bucket.pending.toByteArray());
    bucket.blocks.add(new Block(file.position(), bytes.remaining()));
    while (bytes.hasRemaining()) {
      file.write(bytes);
    }
    bucket.pending.reset();
  }

  /** Folds each key's entries into one state, and hands over the states bucket by bucket. */
  public <S> void fold(Supplier<S> fresh, BiConsumer<S, ByteBuffer> step, BiConsumer<Key, S> done) {
    for (Bucket bucket : buckets) {
      Map<Key, S> states = new HashMap<>();
      BiConsumer<Key, ByteBuffer> each =
          (key, data) -> step.accept(states.computeIfAbsent(key, absent -> fresh.get()), data);
      bucket.blocks.forEach(block -> parse(read(block), each));
      parse(ByteBuffer.wrap(bucket.pending.toByteArray()), each);
      states.forEach(done);
    }
  }

  private ByteBuffer read(Block block) {
    ByteBuffer bytes = ByteBuffer.allocate(block.length());
    try {
      while (bytes.hasRemaining()) {
        if (requireNonNull(file).read(bytes, block.position() + bytes.position()) < 0) {
          throw new IOException("it was cut short");
        }
      }
    } catch (IOException e) {
      throw failed(e);
    }
    return bytes.flip();
  }

  private static void parse(ByteBuffer bytes, BiConsumer<Key, ByteBuffer> each) {
    while (bytes.hasRemaining()) {
      byte[] key = new byte[bytes.getInt()];
      byte[] data = new byte[bytes.getInt()];
      bytes.get(key).get(data);
      each.accept(new Key(key), ByteBuffer.wrap(data));
    }
  }

  private static Refusal failed(IOException cause) {
    return new Refusal(
        "Cannot keep keys in a temporary file (%s). Make room there, or set TMPDIR."
            .formatted(cause.getMessage()));
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw failed(e);
    }
  }
}

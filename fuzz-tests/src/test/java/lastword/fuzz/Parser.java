package lastword.fuzz;

import lastword.compaction.SnapshotTarget;
import lastword.source.stream.PgOutputTarget;

/** All that is fuzzed. */
enum Parser {
  PGOUTPUT,
  COPY,
  LITERALS,
  KEYS,
  SNAPSHOT,
  STORED,
  SINK,
  PARTITIONER;

  Target target() {
    return switch (this) {
      case PGOUTPUT -> new PgOutputTarget();
      case COPY -> new CopyTarget();
      case LITERALS -> new LiteralsTarget();
      case KEYS -> new KeysTarget();
      case SNAPSHOT -> new SnapshotTarget();
      case STORED -> new StoredTarget();
      case SINK -> new SinkTarget();
      case PARTITIONER -> new PartitionerTarget();
    };
  }
}

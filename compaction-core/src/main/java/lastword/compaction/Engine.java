package lastword.compaction;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import lastword.compaction.CacheStatus.State;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/** Starts a cache's parts and threads, reports on them, and stops them. */
final class Engine<K, V> {
  /** How long a start with a snapshot waits to hear that the snapshot is of this topic. */
  private static final Duration FIRST_ANSWER = Duration.ofSeconds(2);

  private static final Duration STOP_LIMIT = Duration.ofSeconds(3);

  private record Status(
      State state,
      long keys,
      Optional<Duration> staleness,
      long lag,
      long splitKeys,
      long rebuilds,
      Optional<String> problem)
      implements CacheStatus {}

  final Progress progress;
  final Contents<K, V> contents;
  final Writer<K> writer;
  private final CacheSettings settings;
  private final Codec<K, V> codec;
  private final Counts counts = new Counts();
  private final Feed feed;
  private final CacheMetrics metrics;
  private final CacheThread watcher;
  private final List<CacheThread> threads = new CopyOnWriteArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();
  private volatile @Nullable Snapshots snapshots;

  Engine(CacheSettings settings, Codec<K, V> codec) {
    this.settings = settings;
    this.codec = codec;
    progress = new Progress(settings);
    contents = new Contents<>(codec, counts);
    writer = new Writer<>(settings, progress, contents);
    feed = new Feed(settings);
    metrics = new CacheMetrics(this::status, counts);
    watcher =
        thread("watcher", new Watcher(settings, progress, counts, codec, this::surveyed)::run);
  }

  void start(@Nullable Path folder) {
    Snapshots store =
        folder == null
            ? null
            : new Snapshots(SnapshotDirectory.open(folder, settings), contents, counts);
    snapshots = store;
    try {
      // First, so that connecting goes on while the snapshot is read.
      spawn(watcher);
      Follower follower = new Follower(settings, progress, contents, counts, feed);
      spawn(thread("reader", follower::run));
      try {
        Snapshot.Restored restored = store == null ? null : store.read();
        if (restored != null) {
          follower.resume(restored.replica(), mayShow(restored));
        }
      } finally {
        follower.begin();
      }
      if (store != null) {
        spawn(thread("snapshots", store::run));
      }
      metrics.register(settings.topic());
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /** Whether reads may see a snapshot at once. If Kafka is away, its address has to vouch. */
  private boolean mayShow(Snapshot.Restored restored) {
    try {
      codec.forKeys(restored.replica().keys());
    } catch (CacheException otherKeys) {
      return false;
    }
    Standing now = progress.awaitAnswer(Deadline.after(FIRST_ANSWER));
    Problem problem = now.surveyProblem();
    if (now.survey() != null) {
      return now.survey().origin().equals(restored.replica().origin);
    }
    return (problem == null || problem.cause() instanceof TimeoutException)
        && restored.servers().equals(settings.servers());
  }

  private void surveyed() {
    feed.wake();
    Problem problem = progress.standing().surveyProblem();
    if (problem != null && problem.cause() instanceof UnknownTopicOrPartitionException) {
      // A producer's next request for metadata would have the broker create the topic.
      writer.close();
    }
  }

  private CacheThread thread(String job, CacheThread.Work work) {
    return new CacheThread(job, settings.topic(), progress, work);
  }

  private void spawn(CacheThread thread) {
    threads.add(thread);
    thread.start();
  }

  CacheStatus status() {
    Standing now = progress.standing();
    Rows rows = contents.view().rows();
    State state = now.state();
    String problem;
    if (now.end() != null) {
      Throwable failure = now.end().failure();
      problem = failure == null ? null : progress.death(failure);
    } else if (state != State.READY) {
      problem = now.obstacle(settings, now.isSilent());
    } else if (rows.splitKeys() > 0) {
      problem = contents.splitWarning(rows.splitKeys());
    } else {
      Snapshots store = snapshots;
      problem = store == null ? null : store.problem();
    }
    return new Status(
        state,
        rows.table.size(),
        now.staleness(),
        now.lag(),
        rows.splitKeys(),
        counts.rebuilds.get(),
        Optional.ofNullable(problem));
  }

  void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    // A shutdown often comes by an interrupt, which must not cost the last snapshot.
    boolean interrupted = Thread.interrupted();
    boolean sound = progress.end(null);
    contents.close();
    metrics.unregister();
    feed.wake();
    Snapshots store = snapshots;
    try (writer) {
      watcher.interrupt();
      if (store != null) {
        store.stop();
      }
      threads.forEach(thread -> thread.finish(STOP_LIMIT));
    } finally {
      if (store != null) {
        store.close(sound);
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

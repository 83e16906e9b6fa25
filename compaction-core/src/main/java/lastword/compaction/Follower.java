package lastword.compaction;

import java.util.List;
import java.util.concurrent.CountDownLatch;
import lastword.compaction.CacheStatus.State;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The reader's loop. It feeds one replica: the one that reads see, or a new one beside it, which
 * takes over when it is complete. The first load is such a rebuild, beside nothing.
 */
final class Follower {
  private final CacheSettings settings;
  private final Progress progress;
  private final Contents<?, ?> contents;
  private final Feed feed;
  private final Intake intake;
  private final Setbacks setbacks;
  private final CountDownLatch begun = new CountDownLatch(1);
  private @Nullable Replica replica;
  private State phase = State.LOADING;
  private long noted;
  private long reached;
  private boolean lostTouch;
  private boolean fromSnapshot;

  Follower(
      CacheSettings settings,
      Progress progress,
      Contents<?, ?> contents,
      Counts counts,
      Feed feed) {
    this.settings = settings;
    this.progress = progress;
    this.contents = contents;
    this.feed = feed;
    intake = new Intake(feed, contents, counts, new Confirmation(progress.tickets));
    setbacks = new Setbacks(settings.topic(), counts);
  }

  /** Before {@link #begin}: goes on from a snapshot, which reads see at once if {@code show}. */
  void resume(Replica restored, boolean show) {
    replica = restored;
    fromSnapshot = true;
    if (show) {
      contents.change(restored, changes -> contents.show(restored));
      report();
    }
  }

  /** Lets {@link #run} read. Until then it only gets ready. */
  void begin() {
    begun.countDown();
  }

  void run() throws InterruptedException {
    try (feed) {
      feed.prepare();
      begun.await();
      while (progress.isOpen()) {
        step();
        report();
        if (!feed.isReading() && progress.isOpen()) {
          feed.awaitWake();
        }
      }
    }
  }

  private void report() {
    List<Long> positions = replica == null ? List.of() : replica.positions();
    progress.read(
        new Standing.Reading(phase, positions, reached, contents.caughtUpAt(), setbacks.problem()));
  }

  private void step() {
    try {
      Survey news = news(progress.standing());
      if (news != null) {
        note(news);
      }
      Survey shown =
          replica != null && feed.isReading() ? intake.read(replica, news == null) : null;
      if (shown != null) {
        phase = State.READY;
        reached = shown.ticket();
        fromSnapshot = false;
        setbacks.clear();
      }
    } catch (Cursor.Broken e) {
      startOver(String.valueOf(e.getMessage()));
    } catch (OffsetOutOfRangeException e) {
      startOver("the log no longer has the offsets " + e.offsetOutOfRangePartitions());
    } catch (InterruptException e) {
      throw e;
    } catch (KafkaException e) {
      setbacks.failed(Problem.of(noted, settings, e));
      feed.close();
    }
  }

  /** The survey to act on, if there is a new one. */
  private @Nullable Survey news(Standing standing) {
    Problem failure = standing.surveyProblem();
    if (failure != null) {
      lostTouch = true;
      // One partition without a leader fails a survey too, and the others can still be read.
      if (!(failure.cause() instanceof TimeoutException)) {
        feed.close();
      }
      return null;
    }
    Survey survey = standing.survey();
    return survey != null && survey.ticket() > noted && setbacks.mayRetry() ? survey : null;
  }

  private void note(Survey survey) {
    noted = survey.ticket();
    Replica fed = replica == null ? new Replica(survey.origin(), settings.placement(), 0) : replica;
    replica = fed;
    if (lostTouch) {
      // A new start checks that the log is still the one that was read.
      lostTouch = false;
      feed.close();
    }
    if (!feed.isReading()) {
      feed.open(survey);
    }
    contents.change(
        fed,
        changes -> {
          if (fed.note(survey, System.currentTimeMillis()) || !feed.isReading()) {
            feed.readFrom(fed.resume(survey));
          }
        });
  }

  private void startOver(String cause) {
    setbacks.discarded(fromSnapshot ? "its snapshot" : "what it has read", cause, noted);
    phase = contents.caughtUpAt() == 0 ? State.LOADING : State.REBUILDING;
    replica = null;
    fromSnapshot = false;
    // Records that it has fetched already are older than the new replica would take them for.
    feed.close();
    // Only a survey from now on ends beyond what reads have seen, so that no key goes back.
    noted = progress.tickets.request() - 1;
  }
}

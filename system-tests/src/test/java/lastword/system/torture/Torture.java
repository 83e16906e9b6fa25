package lastword.system.torture;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Stream;
import lastword.system.harness.Database;
import lastword.system.harness.Topics;
import lastword.system.harness.Waits;

/** Rounds of faults under load. After each, everything must come equal by itself. */
final class Torture implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private final Mirror mirror;
  private final Judge judge;
  private final Random random;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final Map<Fault, Integer> struck = new ConcurrentSkipListMap<>();
  private final AtomicInteger amidTraffic = new AtomicInteger();
  private long transactions;

  Torture(Mirror mirror, long seed) {
    this.mirror = mirror;
    judge = new Judge(mirror);
    random = new Random(seed);
    say("seed " + seed + ", logs in " + mirror.stack.folder);
    mirror.deploy();
    judge.awaitEqual();
  }

  /** Faults by their weights. */
  List<Fault> draw(int count, Predicate<Fault> wanted) {
    List<Fault> urn =
        Stream.of(Fault.values())
            .filter(wanted)
            .flatMap(fault -> Collections.nCopies(fault.weight, fault).stream())
            .toList();
    return Stream.generate(() -> Fault.pick(urn, random)).limit(count).toList();
  }

  void round(List<Fault> faults) throws InterruptedException {
    List<Fault> schedule = new ArrayList<>(faults);
    Collections.shuffle(schedule, random);
    String loads = judge.generation(Table.LEDGER);
    try (Load load = new Load(mirror.origin(), random.nextLong(), Writer.values())) {
      Map<Fault.Target, Future<?>> running = new EnumMap<>(Fault.Target.class);
      while (!schedule.isEmpty()) {
        // One whose target is still down lets the next go first.
        Fault fault =
            schedule.stream()
                .filter(next -> isOver(running.get(next.target)))
                .findFirst()
                .orElse(null);
        if (fault == null) {
          Thread.sleep(200);
          continue;
        }
        schedule.remove(fault);
        // Half of the faults fall into the recovery from others, and half wait for it.
        Thread.sleep(random.nextInt(1500));
        Instant limit = Instant.now().plus(random.nextBoolean() ? PATIENCE : Duration.ZERO);
        while (Instant.now().isBefore(limit) && !isFlowing()) {
          Thread.sleep(500);
        }
        Random own = new Random(random.nextLong());
        running.put(fault.target, threads.submit(() -> strike(fault, own)));
      }
      running.values().forEach(Topics::get);
      transactions += load.transactions();
    }
    judge(faults, loads);
  }

  /**
   * Faults that overlap share one recovery, and a later write hides most losses. Here each fault
   * has its own, and nearly every change is the last to its row.
   */
  void inTurn(List<Fault> faults) throws InterruptedException {
    String loads = judge.generation(Table.LEDGER);
    Writer[] writers = {Writer.LEDGER, Writer.LEDGER, Writer.LEDGER};
    try (Load load = new Load(mirror.origin(), random.nextLong(), writers)) {
      for (Fault fault : faults) {
        awaitRecovery();
        strike(fault, random);
      }
      awaitRecovery();
      transactions += load.transactions();
    }
    judge(faults, loads);
  }

  private void awaitRecovery() {
    String began = Instant.now().toString();
    Waits.until(
        () -> {
          mirror.origin().execute("update pulse set at = now()");
          assertThat(mirror.copy().value("select at > ?::timestamptz from pulse", began))
              .isEqualTo("t");
        });
  }

  private void judge(List<Fault> faults, String loads) {
    say("the faults have stopped");
    judge.awaitEqual();
    if (faults.stream().noneMatch(Fault::reloads)) {
      assertThat(judge.generation(Table.LEDGER)).as("loads of the ledger").isEqualTo(loads);
    }
    say(
        "equal after %d faults (%d amid traffic) and %d transactions: %s"
            .formatted(count(), amidTraffic.get(), transactions, struck));
  }

  int count() {
    return struck.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** Throws if a server did not come back. */
  private static boolean isOver(Future<?> fault) {
    if (fault != null && fault.isDone()) {
      Topics.get(fault);
    }
    return fault == null || fault.isDone();
  }

  private boolean strike(Fault fault, Random own) throws InterruptedException {
    boolean flowing = isFlowing();
    say(fault + (flowing ? " amid traffic" : ""));
    boolean found = fault.strike(mirror, own);
    if (found) {
      struck.merge(fault, 1, Integer::sum);
      amidTraffic.addAndGet(flowing ? 1 : 0);
    }
    return found;
  }

  /** Whether the copy has a write of the last five seconds. */
  private boolean isFlowing() {
    try {
      return mirror.copy().value("select at > now() - interval '5 s' from pulse").equals("t");
    } catch (Database.SqlFailure copyIsDown) {
      return false;
    }
  }

  static void say(String news) {
    System.out.println(
        LocalTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS) + " " + news);
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}

package lastword.system.torture;

import java.util.List;
import java.util.Random;
import lastword.local.Server;
import lastword.local.StackException;
import lastword.system.harness.Database;

/** What can go wrong. Each ends by itself, as when a supervisor starts a process again. */
enum Fault {
  KILL_WORKER(Target.WORKER, 2),
  STOP_WORKER(Target.WORKER, 1),
  FREEZE_WORKER(Target.WORKER, 3),
  KILL_BROKER(Target.BROKER, 1),
  FREEZE_BROKER(Target.BROKER, 1),
  CUT_BROKER(Target.BROKER, 4),
  CRASH_ORIGIN(Target.ORIGIN, 3),
  RESTART_ORIGIN(Target.ORIGIN, 1),
  CUT_ORIGIN(Target.ORIGIN, 5),
  END_ORIGIN_SESSION(Target.ORIGIN, 3),
  CRASH_COPY(Target.COPY, 3),
  CUT_COPY(Target.COPY, 5),
  END_COPY_SESSION(Target.COPY, 3),
  RESTART_CACHES(Target.CACHES, 2),
  DROP_SLOT(Target.ORIGIN, 4),
  RESYNC(Target.BROKER, 4);

  /** Each suffers one fault at a time. */
  enum Target {
    WORKER,
    BROKER,
    ORIGIN,
    COPY,
    CACHES
  }

  final Target target;
  final int weight;

  Fault(Target target, int weight) {
    this.target = target;
    this.weight = weight;
  }

  /** Whether it makes the source read a table again, which would cover up an earlier loss. */
  boolean reloads() {
    return this == DROP_SLOT || this == RESYNC;
  }

  /** Returns when it is over, and says whether it found something to strike. */
  boolean strike(Mirror mirror, Random random) throws InterruptedException {
    Stack stack = mirror.stack;
    Server worker = pick(stack.workers, random);
    return switch (this) {
      case KILL_WORKER -> bounce(worker, worker::kill, random);
      case STOP_WORKER -> bounce(worker, worker::stop, random);
      // Mostly for longer than its session, so that it wakes with tasks that have moved.
      case FREEZE_WORKER -> freeze(worker, 3000 + random.nextInt(20_000));
      case KILL_BROKER -> bounce(stack.broker, stack.broker::kill, random);
      case FREEZE_BROKER -> freeze(stack.broker, 1000 + random.nextInt(8000));
      case CUT_BROKER -> stack.toBroker.cut(random.nextInt(1500));
      case CRASH_ORIGIN -> bounce(stack.origin.server, stack.origin.server::kill, random);
      case RESTART_ORIGIN -> bounce(stack.origin.server, stack.origin.server::stop, random);
      case CUT_ORIGIN -> stack.origin.relay.cut(random.nextInt(1500));
      case END_ORIGIN_SESSION -> endSession(mirror.origin(), random);
      case CRASH_COPY -> bounce(stack.copy.server, stack.copy.server::kill, random);
      case CUT_COPY -> stack.copy.relay.cut(random.nextInt(1500));
      case END_COPY_SESSION -> endSession(mirror.copy(), random);
      case RESTART_CACHES -> {
        mirror.closeCaches();
        Thread.sleep(random.nextLong(2 * Table.BRIEF.toMillis()));
        mirror.openCaches();
        yield true;
      }
      case DROP_SLOT -> mirror.dropSlot();
      case RESYNC -> {
        mirror.askForResync(pick(List.of(Table.values()), random), false);
        yield true;
      }
    };
  }

  private static boolean bounce(Server server, Runnable end, Random random)
      throws InterruptedException {
    end.run();
    Thread.sleep(random.nextInt(2000));
    // A worker gives up if it finds no broker for a minute.
    for (int attempt = 1; !server.isRunning(); attempt++) {
      try {
        server.start();
      } catch (StackException e) {
        if (attempt == 4) {
          throw e;
        }
      }
    }
    return true;
  }

  private static boolean freeze(Server server, long millis) throws InterruptedException {
    server.freeze();
    try {
      Thread.sleep(millis);
    } finally {
      server.thaw();
    }
    return true;
  }

  private static boolean endSession(Database database, Random random) {
    List<String> sessions = database.column(Mirror.SESSIONS);
    return !sessions.isEmpty()
        && database
            .value("select pg_terminate_backend(?::int)", pick(sessions, random))
            .equals("t");
  }

  static <T> T pick(List<T> some, Random random) {
    return some.get(random.nextInt(some.size()));
  }
}

package lastword.cli;

import java.time.Duration;
import java.util.List;
import lastword.cli.rebalance.Journal;
import lastword.cli.rebalance.Layout;
import lastword.cli.rebalance.Mover;
import lastword.cli.rebalance.Plan;
import lastword.cli.rebalance.Thresholds;
import lastword.cli.rebalance.Throttles;
import lastword.cli.terminal.Shutdown;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import lastword.cli.units.Converters;
import lastword.compaction.topic.Cluster;
import lastword.postgres.Refusal;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "rebalance",
    header =
        "Move replicas, but only once a partition has too few live ones or a disk is too full.",
    description = "Without --execute it only prints the plan, and exits with 3 if there is one.%n",
    footer = {
      "  lastword rebalance -b localhost:9092",
      "  lastword rebalance -b localhost:9092 --watch --execute --throttle 20MiB"
    })
final class RebalanceCommand extends KafkaCommand {
  private record Report(
      boolean executed, List<Plan.Move> moves, List<String> stuck, List<String> notes) {}

  private static final Duration LOOK = Duration.ofSeconds(5);

  private final Shutdown shutdown;

  @Option(names = "--execute", description = "Make the moves.")
  private boolean execute;

  @Option(names = "--watch", description = "Keep looking, until stopped.")
  private boolean watch;

  @Option(names = "--min-replicas", paramLabel = "N", description = "The fewest live replicas (2).")
  private int minReplicas = 2;

  @Option(
      names = "--max-disk",
      paramLabel = "PERCENT",
      converter = Converters.Percent.class,
      description = "The fullest disk (80%%).")
  private double maxDisk = 0.8;

  @Option(
      names = "--cooldown",
      paramLabel = "TIME",
      converter = Converters.Time.class,
      description = "How long --watch rests after moves (5m).")
  private Duration cooldown = Duration.ofMinutes(5);

  @Option(
      names = "--throttle",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "Bytes a second for each broker's copying (50MiB).")
  private long throttle = 50L << 20;

  @Option(
      names = "--capacity",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "The disk size of a broker that reports none.")
  private long capacity;

  private @Nullable Object shown;

  RebalanceCommand(Terminal terminal, Shutdown shutdown) {
    super(terminal);
    this.shutdown = shutdown;
  }

  @Override
  public Integer call() {
    if (minReplicas < 1 || maxDisk <= 0 || maxDisk > 1) {
      throw usage("--min-replicas is 1 or more, and --max-disk is above 0% and at most 100%.");
    }
    try (Cluster cluster = connect();
        Journal journal =
            execute
                ? new Journal(Cluster.await(cluster.admin().describeCluster().clusterId()))
                : null) {
      Mover mover =
          journal == null
              ? null
              : new Mover(
                  cluster, new Throttles(cluster, journal, terminal), throttle, terminal, shutdown);
      shutdown.catchSignals();
      try {
        return watch ? watch(cluster, mover) : once(cluster, mover);
      } catch (RuntimeException e) {
        if (!shutdown.requested()) {
          throw e;
        }
        shutdown.beginCleanUp();
        return watch ? Lastword.OK : Lastword.ERROR;
      }
    }
  }

  private int once(Cluster cluster, @Nullable Mover mover) {
    Plan plan = look(cluster, mover);
    if (mover != null && !plan.moves().isEmpty()) {
      move(plan, mover);
    }
    return plan.stuck().isEmpty() && (execute || plan.moves().isEmpty())
        ? Lastword.OK
        : Lastword.FOUND;
  }

  private int watch(Cluster cluster, @Nullable Mover mover) {
    while (!shutdown.requested()) {
      Duration rest = LOOK;
      try {
        Plan plan = look(cluster, mover);
        if (mover != null && !plan.moves().isEmpty()) {
          rest = cooldown;
          move(plan, mover);
          terminal.error("Cooling down for " + Words.time(cooldown.toMillis()) + ".");
        }
      } catch (RetriableException | Refusal e) {
        terminal.error(Errors.explain(e));
      }
      shutdown.pause(rest);
    }
    shutdown.beginCleanUp();
    return Lastword.OK;
  }

  private Plan look(Cluster cluster, @Nullable Mover mover) {
    Layout layout = Layout.read(cluster, capacity);
    if (capacity > 0 && layout.brokers().values().stream().allMatch(Layout.Broker::reported)) {
      terminal.warn("Every broker reports its disk's size, so --capacity is not used.");
    }
    if (mover != null && layout.moving().isEmpty()) {
      mover.throttles().clear();
    }
    Plan plan = new Thresholds(minReplicas, maxDisk).plan(layout);
    boolean acts = mover != null && !plan.moves().isEmpty();
    // Sizes change all the time, and are no news.
    Object news =
        List.of(
            plan.moves().stream().map(m -> List.of(m.topic(), m.partition(), m.to())).toList(),
            plan.stuck().size(),
            plan.notes());
    if (acts ? !json : !news.equals(shown)) {
      print(new Report(false, plan.moves(), plan.stuck(), plan.notes()), plan::lines);
    }
    shown = news;
    return plan;
  }

  private void move(Plan plan, Mover mover) {
    mover.move(plan.moves());
    print(
        new Report(true, plan.moves(), plan.stuck(), plan.notes()),
        () -> List.of("Moved " + Words.count(plan.moves().size(), "partition") + "."));
  }
}

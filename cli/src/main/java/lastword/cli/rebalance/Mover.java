package lastword.cli.rebalance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import lastword.cli.terminal.Shutdown;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import lastword.compaction.topic.Cluster;
import lastword.postgres.Refusal;
import org.apache.kafka.clients.admin.NewPartitionReassignment;
import org.apache.kafka.clients.admin.PartitionReassignment;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.ElectionType;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.ElectionNotNeededException;
import org.apache.kafka.common.errors.NoReassignmentInProgressException;

/** Carries out moves. However it ends, none of them is left running without its throttle. */
public record Mover(
    Cluster cluster, Throttles throttles, long rate, Terminal terminal, Shutdown shutdown) {
  private static final Duration LOOK = Duration.ofMillis(500);

  public void move(List<Plan.Move> moves) {
    boolean done = false;
    try {
      throttles.set(moves, live(), rate);
      reassign(moves, move -> Optional.of(new NewPartitionReassignment(move.to())));
      await(moves);
      done = true;
      elect(moves);
    } finally {
      if (shutdown.requested()) {
        shutdown.beginCleanUp();
      }
      if (!done) {
        List<Plan.Move> open = running(moves);
        reassign(open, move -> Optional.empty());
        terminal.error("Cancelled " + Words.count(open.size(), "unfinished move") + ".");
      }
      throttles.clear();
    }
  }

  private void reassign(
      List<Plan.Move> moves, Function<Plan.Move, Optional<NewPartitionReassignment>> target) {
    try {
      Cluster.await(
          cluster
              .admin()
              .alterPartitionReassignments(
                  moves.stream().collect(Collectors.toMap(Plan.Move::id, target)))
              .all());
    } catch (NoReassignmentInProgressException e) {
      // It finished just before it was cancelled.
    }
  }

  private List<Plan.Move> running(List<Plan.Move> moves) {
    Map<TopicPartition, PartitionReassignment> all = Layout.reassigning(cluster);
    return moves.stream()
        .filter(
            move ->
                all.containsKey(move.id())
                    && move.added().containsAll(all.get(move.id()).addingReplicas()))
        .toList();
  }

  private void await(List<Plan.Move> moves) {
    for (List<Plan.Move> open = running(moves); !open.isEmpty(); open = running(moves)) {
      Set<Integer> live = live();
      for (Plan.Move move : open) {
        if (!live.containsAll(move.added()) || Collections.disjoint(live, move.from())) {
          throw new Refusal(
              "A broker went down while "
                  + move.id()
                  + " was moving. Run rebalance again for a new plan.");
        }
      }
      terminal.bar("Moving replicas", moves.size() - open.size(), moves.size());
      shutdown.pause(LOOK);
    }
    // The controller answers before the brokers have heard.
    for (int look = 0; !arrived(moves); look++) {
      if (look == 60) {
        throw new Refusal(
            "Someone else cancelled or changed a move. Run rebalance again for a new plan.");
      }
      shutdown.pause(LOOK);
    }
  }

  private boolean arrived(List<Plan.Move> moves) {
    Map<String, TopicDescription> topics =
        Cluster.await(
            cluster
                .admin()
                .describeTopics(moves.stream().map(Plan.Move::topic).collect(toSet()))
                .allTopicNames());
    return moves.stream()
        .allMatch(
            move ->
                requireNonNull(topics.get(move.topic()))
                    .partitions()
                    .get(move.partition())
                    .replicas()
                    .stream()
                    .map(Node::id)
                    .toList()
                    .equals(move.to()));
  }

  private void elect(List<Plan.Move> moves) {
    Cluster.await(
            cluster
                .admin()
                .electLeaders(
                    ElectionType.PREFERRED, moves.stream().map(Plan.Move::id).collect(toSet()))
                .partitions())
        .forEach(
            (partition, failure) ->
                failure
                    .filter(e -> !(e instanceof ElectionNotNeededException))
                    .ifPresent(
                        e -> terminal.warn(partition + " keeps its leader: " + e.getMessage())));
  }

  private Set<Integer> live() {
    return Cluster.await(cluster.admin().describeCluster().nodes()).stream()
        .map(Node::id)
        .collect(toSet());
  }
}

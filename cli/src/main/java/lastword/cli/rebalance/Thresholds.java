package lastword.cli.rebalance;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import lastword.cli.rebalance.Layout.Broker;
import lastword.cli.rebalance.Layout.Partition;
import lastword.cli.terminal.Words;

/**
 * Plans the fewest moves that bring a layout back within the limits. It never changes a replication
 * factor.
 */
public record Thresholds(int minReplicas, double maxDisk) {
  public Plan plan(Layout layout) {
    if (!layout.moving().isEmpty()) {
      return new Plan(
          List.of(),
          List.of(
              "A reassignment of "
                  + Words.count(layout.moving().size(), "partition")
                  + " is under way. Nothing is planned until it ends."),
          List.of());
    }
    Draft draft = new Draft(layout);
    List<String> stuck = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    layout.partitions().forEach(partition -> repair(partition, draft).ifPresent(stuck::add));
    for (Broker broker : layout.brokers().values()) {
      if (broker.capacity() == 0) {
        notes.add(
            "The disk of broker "
                + broker.id()
                + " is unknown. If it reports no size, give --capacity.");
      } else {
        relieve(broker, layout, draft).ifPresent(stuck::add);
      }
    }
    long few = layout.partitions().stream().filter(p -> p.replicas().size() < minReplicas).count();
    if (few > 0) {
      notes.add(
          "The replication factor of "
              + Words.count(few, "partition")
              + " is below --min-replicas, and is left so.");
    }
    return new Plan(draft.moves(), stuck, notes);
  }

  private Optional<String> repair(Partition partition, Draft draft) {
    int lacking = Math.min(minReplicas, partition.replicas().size()) - partition.live().size();
    if (lacking <= 0) {
      return Optional.empty();
    }
    if (!partition.led()) {
      return Optional.of(
          partition.id()
              + " has no leader to copy from. Bring back one of brokers "
              + partition.replicas()
              + ".");
    }
    String live = Words.count(partition.live().size(), "live replica");
    for (int dead :
        partition.replicas().stream()
            .filter(id -> !partition.live().contains(id))
            .limit(lacking)
            .toList()) {
      // A second copy matters more than the disk limit.
      Optional<Broker> target =
          draft
              .targets(partition, dead, maxDisk)
              .filter(b -> draft.fits(b, partition, 1))
              .findFirst();
      if (target.isEmpty()) {
        return Optional.of(
            partition.id()
                + " has "
                + live
                + ", and no other broker can take one. Bring back broker "
                + dead
                + ", or add one.");
      }
      draft.move(partition, dead, target.get(), live);
    }
    return Optional.empty();
  }

  private Optional<String> relieve(Broker broker, Layout layout, Draft draft) {
    long limit = (long) (maxDisk * broker.capacity());
    String full =
        "broker %d is %s full"
            .formatted(broker.id(), Words.percent((double) broker.used() / broker.capacity()));
    List<Partition> held =
        new ArrayList<>(
            layout.partitions().stream()
                .filter(p -> p.led() && p.bytes() > 0 && p.live().contains(broker.id()))
                .sorted(Comparator.comparingLong(Partition::bytes))
                .toList());
    if (draft.used(broker) - held.stream().mapToLong(Partition::bytes).sum() > limit) {
      return Optional.of(
          "The disk of "
              + full
              + ", and would be too full with no replica at all. Free space on it.");
    }
    while (draft.used(broker) > limit) {
      if (held.isEmpty()) {
        return Optional.of(
            "The disk of "
                + full
                + ", and the others have no room for enough of it. Add a broker or a disk.");
      }
      // The smallest that is enough by itself, or else the largest.
      long excess = draft.used(broker) - limit;
      Partition partition =
          held.remove(
              IntStream.range(0, held.size())
                  .filter(i -> held.get(i).bytes() >= excess)
                  .findFirst()
                  .orElse(held.size() - 1));
      boolean sharedBefore = draft.sharesRack(broker, partition, broker.id());
      draft
          .targets(partition, broker.id(), maxDisk)
          .filter(b -> b.capacity() > 0 && draft.fits(b, partition, maxDisk))
          .filter(b -> sharedBefore || !draft.sharesRack(b, partition, broker.id()))
          .findFirst()
          .ifPresent(target -> draft.move(partition, broker.id(), target, full));
    }
    return Optional.empty();
  }
}

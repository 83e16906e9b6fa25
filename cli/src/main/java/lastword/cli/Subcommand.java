package lastword.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import lastword.cli.embedded.KafkaAccess;
import lastword.cli.terminal.Terminal;
import lastword.compaction.topic.Cluster;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that checks its options further than picocli can. */
abstract class Subcommand implements Callable<Integer> {
  final Terminal terminal;

  @Spec private @Nullable CommandSpec spec;

  Subcommand(Terminal terminal) {
    this.terminal = terminal;
  }

  final ParameterException usage(String message) {
    return new ParameterException(requireNonNull(spec).commandLine(), message);
  }

  final Cluster connect(KafkaOptions kafka) {
    KafkaAccess access = kafka.check();
    if (access == null) {
      throw usage("Name the Kafka cluster with --bootstrap-server.");
    }
    return new Cluster(access.settings());
  }
}

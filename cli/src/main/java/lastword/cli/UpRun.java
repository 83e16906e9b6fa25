package lastword.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Supplier;
import lastword.cli.database.Slot;
import lastword.cli.database.Source;
import lastword.cli.embedded.AddressFile;
import lastword.cli.embedded.DataFolder;
import lastword.cli.embedded.Given;
import lastword.cli.embedded.Parts;
import lastword.cli.embedded.Stack;
import lastword.cli.mirror.Mirror;
import lastword.cli.terminal.Shutdown;
import lastword.cli.terminal.Terminal;
import lastword.cli.terminal.Words;
import lastword.compaction.topic.KafkaFailures;
import lastword.local.Jvm;
import lastword.local.connect.ConnectException;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** One run of {@code up}, from the checks to the last line. It ends on a signal or a failure. */
final class UpRun {
  private final Terminal terminal;
  private final Shutdown shutdown;
  private @Nullable Mirror mirror;
  private int code = Lastword.OK;

  UpRun(Terminal terminal, Shutdown shutdown) {
    this.terminal = terminal;
    this.shutdown = shutdown;
  }

  int run(Supplier<Given> check, Path data) throws IOException {
    try {
      Given given = check.get();
      try (DataFolder folder = DataFolder.open(data)) {
        if (given.source() != null && given.kafka() != null && given.worker() == null) {
          Mirror.refuseIfRunning(given.source(), given.kafka());
        }
        try (Stack stack = new Stack(given, folder, Jvm.STEADY, terminal)) {
          mirror(given, stack, folder);
        }
        remindOfSlot(given.source(), folder);
      }
    } catch (RuntimeException e) {
      report(e);
    }
    return code;
  }

  private void mirror(Given given, Stack stack, DataFolder folder) {
    try {
      if (given.source() != null) {
        given.source().warnings().forEach(terminal::warn);
      }
      Parts parts = stack.start();
      terminal.field("Data", folder.path().toString());
      terminal.field(
          "Shell", ". " + Words.quote(AddressFile.write(folder, given, parts).toString()));
      mirror = new Mirror(parts, terminal);
      mirror.deploy();
      watch(mirror, stack, parts);
    } catch (RuntimeException e) {
      report(e);
    }
    shutdown.beginCleanUp();
    if (shutdown.requested()) {
      terminal.say("Stopping");
    }
    try {
      if (mirror != null) {
        mirror.close();
      }
    } catch (RuntimeException e) {
      terminal.error(Errors.explain(e));
      code = Lastword.ERROR;
    }
  }

  /** The user's Kafka or worker may be away for a while; the connectors outlast that, so we do. */
  private void watch(Mirror running, Stack stack, Parts parts) {
    boolean announced = false;
    while (true) {
      shutdown.pause(running.pace());
      stack.check();
      try {
        running.step();
      } catch (KafkaException e) {
        waitOut(
            KafkaFailures.passes(e), KafkaFailures.explain(parts.kafka().servers(), e), e, stack);
      } catch (ConnectException e) {
        waitOut(e.status() == 0 || e.status() >= 500, Errors.explain(e), e, stack);
      }
      if (running.isLoaded() && !announced) {
        terminal.say("Mirroring changes. Ctrl-C stops.");
        announced = true;
      }
    }
  }

  private void waitOut(boolean passes, String why, RuntimeException failure, Stack stack) {
    stack.check();
    if (!passes || shutdown.requested()) {
      throw failure;
    }
    terminal.warn(why + " Still trying.");
  }

  /** After a signal, whatever was under way fails with some form of interrupt. That is no error. */
  private void report(RuntimeException failure) {
    if (!shutdown.requested()) {
      terminal.error(Errors.explain(failure));
      code = Lastword.ERROR;
    }
  }

  private void remindOfSlot(@Nullable Source source, DataFolder folder) {
    boolean made = mirror != null && mirror.mayHaveMadeSlot();
    if (source == null) {
      if (made) {
        terminal.say(
            "The slot is in the embedded Postgres, which has stopped. Run this again to resume, or"
                + " delete "
                + folder.path());
      }
    } else if (made || source.slots().stream().anyMatch(Slot::exists)) {
      boolean several =
          mirror != null
              && source.slots().stream().anyMatch(slot -> !slot.name().equals(ourSlot()));
      terminal.say(
          "The replication slot holds WAL until you resume or run:\n  %s down --from %s%s"
              .formatted(
                  Words.quote(Terminal.COMMAND),
                  Words.quote(source.login().toString()),
                  made && several ? " --slot " + ourSlot() : ""));
    }
  }

  private String ourSlot() {
    return mirror == null ? "" : mirror.slot();
  }
}

package lastword.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.util.Objects;
import lastword.cli.terminal.Shutdown;
import lastword.cli.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The entry point. */
@Command(
    name = "lastword",
    description = "Keeps a Postgres table, a compacted Kafka topic and a copy equal.",
    scope = CommandLine.ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Lastword.Version.class,
    sortOptions = false,
    sortSynopsis = false,
    usageHelpWidth = 100,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:fine",
      "1:error",
      "2:usage",
      "3:a check found something, or a key is absent"
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  lastword demo",
      "  lastword up --from postgres://me@localhost/shop --tables 'public.*'",
      "  lastword down --from postgres://me@localhost/shop"
    })
public final class Lastword {
  static final int OK = 0;
  static final int ERROR = 1;
  private static final int USAGE = 2;
  static final int FOUND = 3;

  private Lastword() {}

  public static void main(String[] arguments) {
    // Keys and JSON are UTF-8, whatever the locale.
    System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8));
    Terminal terminal = new Terminal();
    Shutdown shutdown = new Shutdown();
    int code = ERROR;
    try {
      code = run(revealed(arguments), terminal, shutdown);
    } finally {
      shutdown.finish(code);
    }
    System.exit(code);
  }

  /** Puts back the arguments that bin/lastword keeps out of the process list. */
  private static String[] revealed(String[] arguments) {
    String[] all = arguments.clone();
    for (int i = 0; i < all.length; i++) {
      if (all[i].equals("(hidden)")) {
        all[i] = System.getenv().getOrDefault("LASTWORD_ARGUMENT_" + i, all[i]);
      }
    }
    return all;
  }

  private static int run(String[] arguments, Terminal terminal, Shutdown shutdown) {
    CommandLine line =
        new CommandLine(new Lastword())
            .addSubcommand(new DemoCommand(terminal, shutdown))
            .addSubcommand(new UpCommand(terminal, shutdown))
            .addSubcommand(new DownCommand(terminal, shutdown))
            .addSubcommand(new StatusCommand(terminal))
            .addSubcommand(new VerifyCommand(terminal))
            .addSubcommand(new ResyncCommand(terminal))
            .addSubcommand(new WriteCommand.Put(terminal))
            .addSubcommand(new WriteCommand.Delete(terminal))
            .addSubcommand(new StoreCommand.Get(terminal))
            .addSubcommand(new StoreCommand.Dump(terminal))
            .addSubcommand(new SkewCommand(terminal))
            .addSubcommand(TopicsCommand.create(terminal))
            .addSubcommand(new DoctorCommand(terminal))
            .addSubcommand(new RebalanceCommand(terminal, shutdown))
            .addSubcommand(new CompletionCommand(terminal))
            .addSubcommand(new CommandLine.HelpCommand())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false);
    if (arguments.length == 0) {
      line.usage(System.err);
      return USAGE;
    }
    return line.setParameterExceptionHandler(
            (failure, given) -> {
              String command = failure.getCommandLine().getCommandSpec().qualifiedName();
              terminal.error(Errors.explainUsage(failure, given));
              terminal.error(
                  "See " + Terminal.COMMAND + command.replaceFirst("^\\w+", "") + " --help");
              return USAGE;
            })
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> {
              terminal.error(Errors.explain(failure));
              return ERROR;
            })
        .execute(arguments);
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Lastword.class.getPackage().getImplementationVersion();
      return new String[] {"lastword " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }
}

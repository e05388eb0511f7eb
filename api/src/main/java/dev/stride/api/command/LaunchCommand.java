package dev.stride.api.command;

import dev.stride.api.launcher.Launcher;
import dev.stride.api.launcher.Optimizer;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;

/** {@code stride-opt cc COMPILER ARGUMENT...} */
final class LaunchCommand {
  private static final Set<String> FLAGS = Set.of("--server", "--api-key", "--retry-for");

  /** A build would rather go on without us than wait for minutes. */
  private static final int RETRY_SECONDS = 5;

  /** A shell gives this for a program that it cannot find. */
  private static final int NOT_FOUND = 127;

  private LaunchCommand() {}

  /** Returns true if a flag for the help or the version stands in the compiler's place. */
  static boolean asksForHelp(Subcommand line) {
    return !line.after().isEmpty() && line.after().get(0).matches("--?(h|help|V|version)");
  }

  /** Returns the compiler's exit code. */
  static int run(Subcommand line, Terminal terminal) {
    try {
      if (line.after().isEmpty() || line.after().get(0).startsWith("-")) {
        throw new IllegalArgumentException("cc needs a compiler and its arguments; see --help");
      }
      Optimizer optimizer =
          new Optimizer(
              parse(line.before()).settings(terminal), terminal.variable("STRIDE_PASSES"));
      return new Launcher(
              line.after(),
              optimizer,
              terminal.out(),
              note -> terminal.err().print(Terminal.line("stride-opt: " + note)))
          .run();
    } catch (IllegalArgumentException | CommandLine.ParameterException wrong) {
      return StrideOpt.complain(terminal, String.valueOf(wrong.getMessage()), Status.USAGE);
    } catch (IOException failure) {
      terminal.err().print(Terminal.line("stride-opt: error: " + failure.getMessage()));
      return NOT_FOUND;
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
      return Status.FAULT.code;
    } finally {
      terminal.out().flush();
      terminal.err().flush();
    }
  }

  private static Connection parse(List<String> flags) {
    Connection connection = new Connection();
    connection.retrySeconds = RETRY_SECONDS;
    if (!flags.isEmpty()) {
      CommandLine parser =
          new CommandLine(connection).setExpandAtFiles(false).setOverwrittenOptionsAllowed(true);
      if (!parser
          .parseArgs(Arguments.normalize(flags, parser.getCommandSpec()))
          .matchedOptions()
          .stream()
          .allMatch(option -> FLAGS.contains(option.longestName()))) {
        throw new IllegalArgumentException(
            "only --server, --api-key and --retry-for may stand before cc");
      }
    }
    return connection;
  }
}

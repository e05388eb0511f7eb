package dev.stride.api.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Starts {@code stride-opt}. */
public final class StrideOpt {
  private static final String EXIT_CODES =
      "%nExit codes: 0 ok, 1 bad IR, 2 wrong usage, 3 failed expectation, 4 differs, 5 inconclusive, 6 timeout, 7 unreachable, 8 no valid key, 9 a fault of Stride.";

  private StrideOpt() {}

  public static void main(String[] arguments) {
    // IR is UTF-8 whatever the locale.
    PrintStream out =
        new PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out), false, UTF_8);
    PrintStream err = new PrintStream(System.err, false, UTF_8);
    System.exit(
        run(
            List.of(arguments),
            new Terminal(
                System.in, out, err, System.getenv(), CommandLine.Help.Ansi.AUTO.enabled())));
  }

  static @Nullable String version() {
    return StrideOpt.class.getPackage().getImplementationVersion();
  }

  /** Gives the exit code. */
  static int run(List<String> arguments, Terminal terminal) {
    Subcommand line = Subcommand.of(arguments);
    if (line.name().equals("cc")) {
      return LaunchCommand.asksForHelp(line)
          ? run(line.after().subList(0, 1), terminal)
          : LaunchCommand.run(line, terminal);
    }
    Object command =
        line.name().equals("compare") ? new CompareCommand(terminal) : new CompileCommand(terminal);
    return execute(parser(command, terminal), line, terminal);
  }

  /** Returns a parser for one use, which runs its command unless it is given another strategy. */
  static CommandLine parser(Object flags, Terminal terminal) {
    CommandLine command = new CommandLine(flags);
    // The names of picocli's standard help options are variables, which this parser leaves alone.
    command
        .getCommandSpec()
        .addOption(
            OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Prints this help.")
                .build())
        .addOption(
            OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Prints the version.")
                .build())
        .version("stride-opt " + version());
    command
        .getCommandSpec()
        .usageMessage()
        .width(100)
        .longOptionsMaxWidth(32)
        .sortOptions(false)
        .footer(EXIT_CODES);
    command
        .registerConverter(Expectation.class, Expectation::parse)
        .registerConverter(boolean.class, StrideOpt::parseTruth)
        .setInterpolateVariables(false)
        .setColorScheme(CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
        .setExpandAtFiles(false)
        .setOverwrittenOptionsAllowed(true)
        .setOut(new PrintWriter(terminal.out(), true, UTF_8))
        .setParameterExceptionHandler(
            (wrong, given) -> complain(terminal, wrong.getMessage() + "; see --help", Status.USAGE))
        .setExecutionExceptionHandler(
            (failure, failed, parsed) ->
                failure instanceof IllegalArgumentException
                    ? complain(terminal, String.valueOf(failure.getMessage()), Status.USAGE)
                    : complain(
                        terminal,
                        failure.toString(),
                        failure instanceof IOException ? Status.USAGE : Status.FAULT));
    return command;
  }

  static int execute(CommandLine command, Subcommand line, Terminal terminal) {
    int code = command.execute(Arguments.normalize(line.arguments(), command.getCommandSpec()));
    terminal.out().flush();
    terminal.err().flush();
    return code;
  }

  private static boolean parseTruth(String text) {
    if (!text.matches("(?i)true|false|1|0")) {
      throw new CommandLine.TypeConversionException("'" + text + "' is neither true nor false");
    }
    return text.matches("(?i)true|1");
  }

  static int complain(Terminal terminal, String message, Status status) {
    terminal.err().print(Terminal.line("stride-opt: error: " + message));
    return status.code;
  }
}

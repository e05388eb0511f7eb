package dev.stride.api.command;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/**
 * A command line that has been split at its first operand, if that names a subcommand. Flags such
 * as {@code --server} may stand before it.
 *
 * @param name {@code compare}, {@code cc}, or empty for compiling files
 */
record Subcommand(String name, List<String> before, List<String> after) {
  private static final Set<String> NAMES = Set.of("compare", "cc");

  /** This holder keeps the reflection out of the runs that do not need it. */
  private static final class Flags {
    static final Set<String> WITH_VALUE = find();

    private static Set<String> find() {
      return Stream.of(new CompileCommand(Terminal.NONE), new CompareCommand(Terminal.NONE))
          .flatMap(command -> CommandSpec.forAnnotatedObject(command).options().stream())
          .filter(option -> option.arity().min() > 0)
          .flatMap(option -> Stream.of(option.names()))
          .map(Subcommand::withoutDashes)
          .collect(Collectors.toUnmodifiableSet());
    }
  }

  /** Returns the flags, without their dashes, whose value may be the next argument. */
  static Set<String> valueFlags() {
    return Flags.WITH_VALUE;
  }

  private static String withoutDashes(String flag) {
    return flag.substring(flag.startsWith("--") ? 2 : 1);
  }

  static Subcommand of(List<String> arguments) {
    int at = 0;
    if (arguments.stream().anyMatch(NAMES::contains)) {
      while (at < arguments.size() && arguments.get(at).matches("(?s)-(?!-?$).*")) {
        at += valueFlags().contains(withoutDashes(arguments.get(at))) ? 2 : 1;
      }
    }
    return at < arguments.size() && NAMES.contains(arguments.get(at))
        ? new Subcommand(
            arguments.get(at),
            arguments.subList(0, at),
            arguments.subList(at + 1, arguments.size()))
        : new Subcommand("", List.of(), arguments);
  }

  /** Returns all arguments but the name. */
  List<String> arguments() {
    return Stream.concat(before.stream(), after.stream()).toList();
  }
}

package dev.stride.api.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Rewrites a command line as LLVM's tools take it into one that picocli takes. */
final class Arguments {
  private Arguments() {}

  /**
   * A flag may have one dash or two, and one that is not ours names a pass.
   *
   * <pre>
   * -passes=dce --S -cse --canonicalize='top-down=false'
   * --passes=dce -S --passes=cse --passes=canonicalize{top-down=false}
   * </pre>
   */
  static String[] normalize(List<String> arguments, CommandSpec command) {
    List<String> normal = new ArrayList<>();
    for (int at = 0; at < arguments.size(); at++) {
      String argument = arguments.get(at);
      if (argument.equals("--")) {
        normal.addAll(arguments.subList(at, arguments.size()));
        break;
      } else if (!argument.startsWith("-") || argument.equals("-")) {
        normal.add(argument);
        continue;
      }
      String[] parts = argument.replaceFirst("^--?", "").split("=", 2);
      String flag = (parts[0].length() == 1 ? "-" : "--") + parts[0];
      OptionSpec option = command.optionsMap().get(flag);
      if (option == null) {
        normal.add(command.optionsMap().containsKey("--passes") ? asPass(parts) : argument);
      } else if (parts.length == 2) {
        normal.add(flag + "=" + parts[1]);
      } else {
        normal.add(
            (option.arity().max() > 0 && at + 1 < arguments.size())
                ? flag + "=" + arguments.get(++at)
                : flag);
      }
    }
    return normal.toArray(String[]::new);
  }

  private static String asPass(String[] parts) {
    return "--passes=" + parts[0] + (parts.length == 2 ? "{" + parts[1] + "}" : "");
  }
}

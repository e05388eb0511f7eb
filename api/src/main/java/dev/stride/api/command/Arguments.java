package dev.stride.api.command;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Rewrites a command line as LLVM's tools take it into one that picocli takes. */
final class Arguments {
  private static final String PASSES = "--passes";

  private Arguments() {}

  /**
   * A flag may have one dash or two, and one that is not ours names a pass. Such passes add up, but
   * only the last pipeline counts.
   *
   * <pre>
   * -passes=sroa -passes=dce --S -cse --canonicalize='top-down=false'
   * --passes=dce -S --passes=cse --passes=canonicalize{top-down=false}
   * </pre>
   */
  static String[] normalize(List<String> arguments, CommandSpec command) {
    List<String> normal = new ArrayList<>();
    OptionSpec passes = command.optionsMap().get(PASSES);
    int pipeline = -1;
    for (int at = 0; at < arguments.size(); at++) {
      String argument = arguments.get(at);
      if (argument.equals("--")) {
        normal.addAll(arguments.subList(at, arguments.size()));
        break;
      } else if (!argument.startsWith("-") || argument.equals("-")) {
        normal.add(argument);
        continue;
      }
      String[] parts = argument.substring(argument.startsWith("--") ? 2 : 1).split("=", 2);
      String flag = (parts[0].length() == 1 ? "-" : "--") + parts[0];
      OptionSpec option = command.optionsMap().get(flag);
      if (option == null) {
        normal.add(passes == null ? argument : asPass(parts));
        continue;
      } else if (option.equals(passes)) {
        if (pipeline >= 0) {
          normal.remove(pipeline);
        }
        pipeline = normal.size();
      }
      if (parts.length == 2) {
        normal.add(flag + "=" + parts[1]);
      } else if (option.arity().min() > 0) {
        normal.add(at + 1 < arguments.size() ? flag + "=" + arguments.get(++at) : flag);
      } else {
        // A value that is optional stands only after '=', so the next word is not taken for it.
        normal.add(option.arity().max() > 0 ? flag + "=" + option.fallbackValue() : flag);
      }
    }
    return normal.toArray(String[]::new);
  }

  private static String asPass(String[] parts) {
    return PASSES + "=" + parts[0] + (parts.length == 2 ? "{" + parts[1] + "}" : "");
  }
}

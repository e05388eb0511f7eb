package dev.stride.core.pass;

import dev.stride.core.ir.Language;
import dev.stride.core.support.Spelling;
import dev.stride.core.support.WordList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Knows the passes and flags of opt and mlir-opt, to tell one that Stride lacks from a typo. */
public enum UpstreamTool {
  OPT("opt"),
  MLIR_OPT("mlir-opt");

  private final String command;

  // These sets cannot be modified.
  @SuppressWarnings("ImmutableEnumChecker")
  private final Set<String> passes;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Set<String> flags;

  UpstreamTool(String command) {
    this.command = command;
    this.passes = WordList.read(UpstreamTool.class, command + "-passes.txt");
    this.flags = WordList.read(UpstreamTool.class, command + "-flags.txt");
  }

  public static UpstreamTool of(Language language) {
    return language == Language.LLVM ? OPT : MLIR_OPT;
  }

  public boolean hasPass(String name) {
    return passes.contains(name);
  }

  /** Throws if either tool has a pass or a flag of this name, which Stride does not have. */
  static void refuseIfKnown(String name, List<String> settings) {
    List<UpstreamTool> withPass = Arrays.stream(values()).filter(t -> t.hasPass(name)).toList();
    List<UpstreamTool> tools =
        withPass.isEmpty()
            ? Arrays.stream(values()).filter(tool -> tool.flags.contains(name)).toList()
            : withPass;
    if (!tools.isEmpty()) {
      throw new PipelineException(
          "'%s' is a %s of %s that Stride does not have; %s"
              .formatted(
                  name,
                  withPass.isEmpty() ? "flag" : "pass",
                  tools.stream().map(tool -> tool.command).collect(Collectors.joining(" and ")),
                  tools.stream()
                      .map(tool -> tool.pipe(name, settings))
                      .collect(Collectors.joining(" or ", "use a pipe: ", ""))));
    }
  }

  /** Throws if either tool's pass of this name has a parameter that Stride's lacks. */
  static void refuseIfParameter(String pass, String parameter, List<String> settings) {
    for (UpstreamTool tool : values()) {
      if (tool.passes.contains(pass + ":" + parameter)) {
        throw new PipelineException(
            "'%s' is a parameter of %s's %s that Stride does not have; use a pipe: %s"
                .formatted(parameter, tool.command, pass, tool.pipe(pass, settings)));
      }
    }
  }

  /** Returns a command line in which this tool runs the pass, or takes the flag, after Stride. */
  public String pipe(String name, List<String> settings) {
    String argument;
    if (this == OPT && hasPass(name)) {
      String parameters = settings.isEmpty() ? "" : "<" + String.join(";", settings) + ">";
      argument = "-passes=" + quoted(name + parameters);
    } else {
      String value = settings.isEmpty() ? "" : "=" + quoted(String.join(" ", settings));
      argument = (this == OPT ? "-" : "--") + name + value;
    }
    return "stride-opt ... | " + command + (this == OPT ? " -S " : " ") + argument;
  }

  /** People paste the advice into a shell, where their text must stay one word. */
  private static String quoted(String text) {
    String shown = Spelling.abbreviate(text);
    return shown.matches("[\\w.=,+-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
  }
}

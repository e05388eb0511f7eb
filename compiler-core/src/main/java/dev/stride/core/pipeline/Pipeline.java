package dev.stride.core.pipeline;

import dev.stride.core.rewrite.PassArguments;
import dev.stride.core.rewrite.PassDefinition;
import java.util.List;
import java.util.stream.Collectors;

/** The passes to run, in order. */
public record Pipeline(List<Step> steps) {
  /** A pass with its arguments. */
  public record Step(PassDefinition pass, PassArguments arguments) {}

  /**
   * Reads pipelines in the syntax of opt or of mlir-opt, and runs them together.
   *
   * @throws PipelineException if one is malformed or names something unknown
   */
  public static Pipeline parse(List<String> entries, PassRegistry registry) {
    String text =
        entries.stream().filter(entry -> !entry.isBlank()).collect(Collectors.joining(","));
    return new Pipeline(new PipelineParser(text, registry).parse());
  }

  /** Whether any pass writes to the output. */
  public boolean prints() {
    return has(PassDefinition.Role.PRINT);
  }

  boolean has(PassDefinition.Role role) {
    for (Step step : steps) {
      if (step.pass().role() == role) {
        return true;
      }
    }
    return false;
  }
}

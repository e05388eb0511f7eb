package dev.stride.core.pass;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Spelling;
import java.util.Collection;
import java.util.List;

/** Is thrown for a pipeline that cannot be run. The message is meant for the user. */
public final class PipelineException extends RuntimeException {
  public PipelineException(String message) {
    super(message, null, false, false);
  }

  /** Throws, with a suggestion, unless {@code name} is one of the known names. */
  public static void requireKnown(String what, String name, Collection<String> known) {
    if (!known.contains(name)) {
      throw new PipelineException(Spelling.unknown(what, name, known));
    }
  }

  /** Throws unless Stride has the pass. Only a name that is close to one gets a suggestion. */
  public static void requirePass(String name, Collection<String> known) {
    if (known.contains(name)) {
      return;
    }
    UpstreamTool.refuseIfKnown(name, List.of());
    throw new PipelineException(
        Spelling.isNearOneOf(name, known)
            ? Spelling.unknown("pass", name, known)
            : "unknown pass '%s'; GET /v1/passes lists those of Stride. For a pass or a flag of opt or mlir-opt, pipe the result into that tool"
                .formatted(Spelling.abbreviate(name)));
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

package dev.stride.core.pass;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Spelling;
import java.util.Collection;

/** Is thrown for a pipeline that cannot be run. The message is meant for the user. */
public final class PipelineException extends RuntimeException {
  public PipelineException(String message) {
    super(message, null, false, false);
  }

  /** Throws, with a suggestion, unless {@code name} is one of the known names. */
  static void requireKnown(String what, String name, Collection<String> known) {
    if (!known.contains(name)) {
      throw new PipelineException(Spelling.unknown(what, name, known));
    }
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

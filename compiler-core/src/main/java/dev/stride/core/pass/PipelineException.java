package dev.stride.core.pass;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Spelling;
import java.util.Collection;

/** A pipeline that cannot be run. The message is for the user. */
public final class PipelineException extends RuntimeException {
  public PipelineException(String message) {
    super(message, null, false, false);
  }

  /** For a name that is not among the known ones. */
  static PipelineException unknown(String what, String name, Collection<String> known) {
    return new PipelineException(Spelling.unknown(what, name, known));
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

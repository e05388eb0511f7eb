package dev.stride.core.interpret.data;

import static java.util.Objects.requireNonNull;

/** What a request gives for a run does not suit the function. The message is for the user. */
public final class ArgumentException extends RuntimeException {
  public ArgumentException(String message) {
    super(message, null, false, false);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

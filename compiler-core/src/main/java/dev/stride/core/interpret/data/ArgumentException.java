package dev.stride.core.interpret.data;

import static java.util.Objects.requireNonNull;

/** Reports that the arguments of a request do not suit the function. Users see the message. */
public final class ArgumentException extends RuntimeException {
  public ArgumentException(String message) {
    super(message, null, false, false);
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

package dev.stride.core.support;

import static java.util.Objects.requireNonNull;

/** The posted text cannot be compiled, through no fault of ours. */
public final class InvalidInputException extends RuntimeException {
  private final ErrorCode code;
  private final int position;

  /** {@code position} is a byte offset in the posted text, or {@link SourceText#NO_POSITION}. */
  public InvalidInputException(ErrorCode code, int position, String message) {
    super(message, null, false, false);
    this.code = code;
    this.position = position;
  }

  public ErrorCode code() {
    return code;
  }

  public int position() {
    return position;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

package dev.stride.core.support;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Reports an error in the input, as opposed to a bug in the compiler. */
public final class InvalidInputException extends RuntimeException {
  private final ErrorCode code;
  private final int position;
  private final @Nullable SourceLocation source;

  /** Creates an error at a byte offset in the input, or at {@link SourceText#NO_POSITION}. */
  public InvalidInputException(ErrorCode code, int position, String message) {
    this(code, position, message, null);
  }

  /** Creates an error that also has a source location from debug information. */
  public InvalidInputException(
      ErrorCode code, int position, String message, @Nullable SourceLocation source) {
    super(message, null, false, false);
    this.source = source;
    this.code = code;
    this.position = position;
  }

  public ErrorCode code() {
    return code;
  }

  public int position() {
    return position;
  }

  public @Nullable SourceLocation source() {
    return source;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}

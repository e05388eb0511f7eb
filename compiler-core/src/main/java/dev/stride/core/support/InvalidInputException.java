package dev.stride.core.support;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The posted text cannot be compiled, through no fault of ours. */
public final class InvalidInputException extends RuntimeException {
  private final ErrorCode code;
  private final int position;
  private final @Nullable SourceLocation source;

  /** {@code position} is a byte offset in the posted text, or {@link SourceText#NO_POSITION}. */
  public InvalidInputException(ErrorCode code, int position, String message) {
    this(code, position, message, null);
  }

  /** For a fault in an operation whose debug information says where it came from. */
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

package dev.stride.core.ir;

import dev.stride.core.support.ErrorCode;
import java.util.List;

/**
 * A broken rule of the IR. The message is put together later, by the {@link Notation} of the
 * language that the user wrote.
 */
public final class VerifierException extends RuntimeException {
  private final Operation op;
  private final ErrorCode code;
  private final String format;
  private final List<Object> arguments;

  /** Each {@code %s} of the format takes a type, value, block, operation or plain object. */
  public VerifierException(Operation op, ErrorCode code, String format, Object... arguments) {
    super(format, null, false, false);
    this.op = op;
    this.code = code;
    this.format = format;
    this.arguments = List.of(arguments);
  }

  /** An operand or result of the wrong type. */
  public static VerifierException ofType(Operation op, String format, Object... arguments) {
    return new VerifierException(op, ErrorCode.TYPE_MISMATCH, format, arguments);
  }

  /** Any other rule of the operation's own kind. */
  public static VerifierException of(Operation op, String format, Object... arguments) {
    return new VerifierException(op, ErrorCode.INVALID_OPERATION, format, arguments);
  }

  public Operation op() {
    return op;
  }

  public ErrorCode code() {
    return code;
  }

  public String describe(Notation notation) {
    return notation.format(format, arguments.toArray());
  }
}

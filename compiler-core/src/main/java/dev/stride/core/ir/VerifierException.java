package dev.stride.core.ir;

import dev.stride.core.support.ErrorCode;
import java.util.List;

/** Reports invalid IR. The {@link Notation} of the input language formats the message later. */
public final class VerifierException extends RuntimeException {
  private final Operation op;
  private final ErrorCode code;
  private final String format;
  private final List<Object> arguments;

  /** Creates an error whose arguments are as for {@link Notation#format}. */
  public VerifierException(Operation op, ErrorCode code, String format, Object... arguments) {
    super(format, null, false, false);
    this.op = op;
    this.code = code;
    this.format = format;
    this.arguments = List.of(arguments);
  }

  /** Returns an error for an operand or result of the wrong type. */
  public static VerifierException ofType(Operation op, String format, Object... arguments) {
    return new VerifierException(op, ErrorCode.TYPE_MISMATCH, format, arguments);
  }

  /** Returns an error for any other rule of the operation's kind. */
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

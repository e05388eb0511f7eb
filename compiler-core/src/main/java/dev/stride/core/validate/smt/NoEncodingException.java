package dev.stride.core.validate.smt;

import dev.stride.core.ir.Operation;

/** Ends the encoding of a function that has something which the formula cannot express. */
final class NoEncodingException extends RuntimeException {
  private static final long serialVersionUID = 1;

  NoEncodingException(String reason) {
    super(reason, null, false, false);
  }

  static NoEncodingException of(Operation op) {
    return new NoEncodingException("'" + op.kind().name() + "' has no encoding here");
  }

  /** Refuses the operation unless the condition holds. */
  static void require(boolean condition, Operation op) {
    if (!condition) {
      throw of(op);
    }
  }
}

package dev.stride.core.rewrite;

import java.util.List;

/** The result of applying a {@link RewritePattern} to an operation. */
public sealed interface Outcome {
  /** The pattern rewrote the operation. */
  Outcome APPLIED = Plain.APPLIED;

  /** The operation is not a candidate. */
  Outcome NO_MATCH = Plain.NO_MATCH;

  /** The outcomes that carry no message. */
  enum Plain implements Outcome {
    APPLIED,
    NO_MATCH
  }

  /** The pattern left a candidate alone. The message is formatted by {@link Notation#format}. */
  record Declined(String code, String format, List<Object> arguments) implements Outcome {}

  static Outcome declined(String code, String format, Object... arguments) {
    return new Declined(code, format, List.of(arguments));
  }
}

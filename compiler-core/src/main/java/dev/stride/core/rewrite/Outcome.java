package dev.stride.core.rewrite;

import java.util.List;

/** What a {@link RewritePattern} made of an operation. */
public sealed interface Outcome {
  /** It rewrote the operation. */
  Outcome APPLIED = Plain.APPLIED;

  /** The operation is not a candidate. */
  Outcome NO_MATCH = Plain.NO_MATCH;

  /** The outcomes that need no words. */
  enum Plain implements Outcome {
    APPLIED,
    NO_MATCH
  }

  /** A candidate was left alone. The message is formatted by {@link Notation#format}. */
  record Declined(String code, String format, List<Object> arguments) implements Outcome {}

  static Outcome declined(String code, String format, Object... arguments) {
    return new Declined(code, format, List.of(arguments));
  }
}

package dev.stride.core.support;

import java.util.Locale;

/** The reason why input was rejected. Users match on the spellings, so they never change. */
public enum ErrorCode {
  SYNTAX,
  UNDEFINED_NAME,
  REDEFINITION,
  TYPE_MISMATCH,
  INVALID_OPERATION,
  INVALID_ATTRIBUTE,
  INVALID_TERMINATOR,
  INVALID_PHI,
  DOMINANCE,
  NOT_TEXT,
  MISSING_LINE_ENDS,
  UNKNOWN_OPERATION,
  NO_VECSCOPE,
  TOO_DEEP,
  TOO_LARGE;

  /** Returns the code as it appears in diagnostics, such as {@code undefined-name}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

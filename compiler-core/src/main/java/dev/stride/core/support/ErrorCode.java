package dev.stride.core.support;

import java.util.Locale;

/** Why input was refused. CI jobs assert on the spellings, so they never change. */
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
  TOO_DEEP,
  TOO_LARGE;

  /** The code as diagnostics carry it, such as {@code undefined-name}. */
  public String spelling() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}

package dev.stride.core.support;

import java.util.Locale;

/** The severity of a diagnostic. */
public enum Severity {
  ERROR,
  WARNING,
  REMARK;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}

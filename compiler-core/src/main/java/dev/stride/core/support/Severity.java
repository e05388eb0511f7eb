package dev.stride.core.support;

import java.util.Locale;

/** How much a diagnostic matters. */
public enum Severity {
  ERROR,
  WARNING,
  REMARK;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}

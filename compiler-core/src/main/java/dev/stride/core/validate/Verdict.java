package dev.stride.core.validate;

import java.util.Locale;

/** The result of testing two versions of a function. Agreement is not a proof of refinement. */
public enum Verdict {
  AGREED,
  INCONCLUSIVE,
  DIFFERS;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}

package dev.stride.core.validate;

import java.util.Locale;

/**
 * What running two versions of a function has shown. None of them is a proof that they are
 * equivalent.
 */
public enum Verdict {
  AGREED,
  INCONCLUSIVE,
  DIFFERS;

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}

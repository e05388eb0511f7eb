package dev.stride.core.polyhedral.model;

import java.util.Locale;

/**
 * One conjunct of the run-time check.
 *
 * @param origin the operation that needs it
 * @param condition what must hold of the parameters
 */
public record Assumption(Kind kind, Origin origin, Constraint condition) {
  /** What is assumed. The name of each, in lower case, appears in listings and remarks. */
  public enum Kind {
    NO_WRAPPING,
    IN_BOUNDS,
    BOUNDED_LOOPS,
    NO_ERROR_BLOCK,
    INVARIANT_LOAD,
    UNIT_STRIDE,
    NO_ALIASING;

    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }
}

package dev.stride.core.validate;

import dev.stride.core.ir.FloatType;

/** The permitted difference between two floating-point results. */
enum Tolerance {
  EXACT,
  /** The low half of the bits may differ, as when a well-conditioned sum is reassociated. */
  ROUNDING,
  /** The low three quarters of the bits may differ. */
  GROSS;

  /** Treats all NaNs as equal. Inputs are near 1, so below 1 the error is absolute. */
  boolean allows(double before, double after, FloatType type) {
    if (Double.isNaN(before) && Double.isNaN(after)) {
      return true;
    }
    int bits =
        Math.min(type.format().fractionBits(), FloatType.DOUBLE.format().fractionBits())
            / (this == GROSS ? 4 : 2);
    return this != EXACT
        && Double.isFinite(before)
        && Double.isFinite(after)
        && Math.abs(before - after) <= Math.scalb(Math.max(1, Math.abs(before)), -bits);
  }
}

package dev.stride.core.validate;

import dev.stride.core.ir.FloatType;

/** How far apart two floating-point results may be. */
enum Tolerance {
  EXACT,
  /**
   * What another order of operations does to a sum that is well conditioned: the last half of the
   * bits.
   */
  ROUNDING,
  /** All but the first quarter of the bits. */
  GROSS;

  /** All NaNs are alike. Inputs are near 1, so below that the distance counts and not the ratio. */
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

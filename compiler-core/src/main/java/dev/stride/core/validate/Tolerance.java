package dev.stride.core.validate;

import dev.stride.core.ir.FloatType;

/** The permitted difference between two floating-point results. */
enum Tolerance {
  EXACT,
  /** The low half of the bits may differ, as when a well-conditioned sum is reassociated. */
  ROUNDING,
  /** The low three quarters of the bits may differ. */
  COARSE;

  /** Treats all NaNs as equal. Inputs are near 1, so below 1 the error is absolute. */
  boolean allows(double src, double tgt, FloatType type) {
    if (Double.isNaN(src) && Double.isNaN(tgt)) {
      return true;
    }
    int bits =
        Math.min(type.format().fractionBits(), FloatType.DOUBLE.format().fractionBits())
            / (this == COARSE ? 4 : 2);
    return this != EXACT
        && Double.isFinite(src)
        && Double.isFinite(tgt)
        && Math.abs(src - tgt) <= Math.scalb(Math.max(1, Math.abs(src)), -bits);
  }
}

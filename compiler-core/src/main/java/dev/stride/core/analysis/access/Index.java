package dev.stride.core.analysis.access;

import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.math.LinearForm;

/** An integer, or an offset in bytes, as an affine sum; or why it is none. */
public sealed interface Index {
  /**
   * The sum, which must not be changed, and the signed value agree in their low 64 bits.
   *
   * @param isExact whether they are known to be the same number
   */
  record Sum(LinearForm<AffineExpression> form, boolean isExact) implements Index {}

  /** The first value on the way that has no sum. */
  record Failure(Reason reason, Value culprit) implements Index {}

  /** Why a value has no sum. */
  enum Reason {
    MAY_WRAP,
    MAY_BE_NEGATIVE,
    NOT_LINEAR,
    NOT_A_SYMBOL,
    /** It would be a symbol if its kernel counted as a scope. */
    KERNEL_SYMBOL,
    NOT_DIVISIBLE,
    TOO_COMPLEX,
    UNKNOWN_LAYOUT
  }
}

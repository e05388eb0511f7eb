package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.math.Interval;
import java.util.List;

/**
 * Stores and proves the nw, nuw and nsw flags of adds, muls and affine addrecs. A SCEV is shared by
 * all values that compute it, so its flag must hold everywhere: the exact result on its operands,
 * read as unsigned (nuw) or as signed (nsw), fits the type.
 */
public final class NoWrapFlags {
  /** No self-wrap: an addrec moves by less than 2^width in all. Both other flags imply it. */
  public static final int SELF = 1;

  public static final int UNSIGNED = 2;
  public static final int SIGNED = 4;
  static final int ALL = SELF | UNSIGNED | SIGNED;

  /** Both values of a {@code signed} parameter, unsigned first. */
  static final List<Boolean> ORDERS = List.of(false, true);

  private final SCEVFactory algebra;

  NoWrapFlags(SCEVFactory algebra) {
    this.algebra = algebra;
  }

  public static int of(boolean signed) {
    return signed ? SIGNED : UNSIGNED;
  }

  /** Records flags that the caller has proved, like LLVM's {@code setNoWrapFlags}. */
  public void declare(SCEV expression, int flags) {
    int all = (flags != 0 && expression.is(Kind.ADD_REC)) ? flags | SELF : flags;
    if ((all & ~expression.flags) != 0) {
      expression.flags |= all;
      expression.flagsAreProved = false;
      expression.bounds = null;
    }
  }

  /** Returns the flags recorded so far, without trying to prove more. */
  public int declared(SCEV expression) {
    return expression.flags;
  }

  public boolean has(SCEV expression, int flag) {
    return (expression.flags & flag) != 0 || (flagsOf(expression) & flag) != 0;
  }

  /** Returns the recorded flags, and those that ranges and backedge-taken counts prove. */
  public int flagsOf(SCEV expression) {
    if (!expression.flagsAreProved) {
      expression.flagsAreProved = true;
      algebra.ranges().noteResult(expression);
      if (expression.isAffine()) {
        expression.flags |= proveOfRecurrence(expression);
      } else if (expression.is(Kind.SUM) || expression.is(Kind.PRODUCT)) {
        expression.flags |= proveOfArithmetic(expression);
      }
    }
    return expression.flags;
  }

  private int proveOfArithmetic(SCEV expression) {
    int flags = expression.flags;
    boolean isHopeless = algebra.ranges().of(expression).isFull();
    for (boolean signed : ORDERS) {
      if (!isHopeless
          && (flags & of(signed)) == 0
          && SCEVRanges.unwrapped(expression, signed, algebra.ranges()::of)
              .fits(expression.width(), signed)) {
        flags |= of(signed);
      }
    }
    return (isRoundedDown(expression) || followsFromSigned(expression, flags))
        ? flags | UNSIGNED
        : flags;
  }

  private boolean followsFromSigned(SCEV expression, int flags) {
    boolean follows = (flags & (SIGNED | UNSIGNED)) == SIGNED;
    for (int index = 0; follows && index < expression.operands().size(); index++) {
      follows = algebra.isNonNegative(expression.operand(index));
    }
    return follows;
  }

  /** Matches {@code (a /u b) * b}, which is at most {@code a} and so is nuw. */
  private static boolean isRoundedDown(SCEV product) {
    if (!product.is(Kind.PRODUCT) || product.operands().size() != 2) {
      return false;
    }
    int quotient = product.operand(0).is(Kind.QUOTIENT) ? 0 : 1;
    return product.operand(quotient).is(Kind.QUOTIENT)
        && product.operand(quotient).operand(1) == product.operand(1 - quotient);
  }

  private int proveOfRecurrence(SCEV recurrence) {
    int width = recurrence.width();
    int flags = recurrence.flags;
    for (boolean signed : ORDERS) {
      Interval travel =
          algebra.ranges().travel(recurrence, algebra.hull(recurrence.step(), signed));
      Interval reach = algebra.hull(recurrence.start(), signed).plus(travel);
      flags |= reach.fits(width, signed) ? of(signed) | SELF : 0;
      flags |= travel.magnitude().bitLength() <= width ? SELF : 0;
    }
    return followsFromSigned(recurrence, flags) ? flags | UNSIGNED : flags;
  }

  /**
   * Returns true if an affine addrec, with its step read as signed, stays in the signed or unsigned
   * range. Unlike {@link #has}, this uses the loop guards and the symbolic maximum count.
   */
  public boolean staysWithin(SCEV recurrence, boolean signed) {
    LoopProperties iterations = algebra.iterations(recurrence.loop());
    if (iterations == null) {
      return false;
    }
    Facts guards = iterations.guards();
    Interval travel = algebra.ranges().travel(recurrence, guards.hull(recurrence.step(), true));
    SCEV count = iterations.symbolicMost();
    return guards.hull(recurrence.start(), signed).plus(travel).fits(recurrence.width(), signed)
        || (count != null
            && recurrence.step().isConstant()
            && guards.inequalities().proveToFit(recurrence, count, signed));
  }
}

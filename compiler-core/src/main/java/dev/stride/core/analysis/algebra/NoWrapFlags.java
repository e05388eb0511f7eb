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
  public static final int NW = 1;

  public static final int NUW = 2;
  public static final int NSW = 4;
  static final int ALL = NW | NUW | NSW;

  /** Both values of a {@code signed} parameter, unsigned first. */
  static final List<Boolean> SIGNEDNESS = List.of(false, true);

  private final SCEVFactory factory;

  NoWrapFlags(SCEVFactory factory) {
    this.factory = factory;
  }

  public static int of(boolean signed) {
    return signed ? NSW : NUW;
  }

  /** Records flags that the caller has proved, like LLVM's {@code setNoWrapFlags}. */
  public void set(SCEV expr, int flags) {
    int all = (flags != 0 && expr.is(Kind.ADD_REC)) ? flags | NW : flags;
    if ((all & ~expr.flags) != 0) {
      expr.flags |= all;
      expr.flagsAreProved = false;
      expr.ranges = null;
    }
  }

  /** Returns the flags recorded so far, without trying to prove more. */
  public int recorded(SCEV expr) {
    return expr.flags;
  }

  public boolean has(SCEV expr, int flag) {
    return (expr.flags & flag) != 0 || (flagsOf(expr) & flag) != 0;
  }

  /** Returns the recorded flags, and those that ranges and backedge-taken counts prove. */
  public int flagsOf(SCEV expr) {
    if (!expr.flagsAreProved) {
      expr.flagsAreProved = true;
      factory.ranges().noteCached(expr);
      if (expr.isAffine()) {
        expr.flags |= proveForAddRec(expr);
      } else if (expr.is(Kind.ADD) || expr.is(Kind.MUL)) {
        expr.flags |= proveForArithmetic(expr);
      }
    }
    return expr.flags;
  }

  private int proveForArithmetic(SCEV expr) {
    int flags = expr.flags;
    boolean isFullRange = factory.ranges().of(expr).isFull();
    for (boolean signed : SIGNEDNESS) {
      if (!isFullRange
          && (flags & of(signed)) == 0
          && SCEVRanges.unwrapped(expr, signed, factory.ranges()::of).fits(expr.width(), signed)) {
        flags |= of(signed);
      }
    }
    return (isRoundedDown(expr) || followsFromSigned(expr, flags)) ? flags | NUW : flags;
  }

  private boolean followsFromSigned(SCEV expr, int flags) {
    boolean follows = (flags & (NSW | NUW)) == NSW;
    for (int index = 0; follows && index < expr.operands().size(); index++) {
      follows = factory.isNonNegative(expr.operand(index));
    }
    return follows;
  }

  /** Matches {@code (a /u b) * b}, which is at most {@code a} and so is nuw. */
  private static boolean isRoundedDown(SCEV product) {
    if (!product.is(Kind.MUL) || product.operands().size() != 2) {
      return false;
    }
    int quotient = product.operand(0).is(Kind.UDIV) ? 0 : 1;
    return product.operand(quotient).is(Kind.UDIV)
        && product.operand(quotient).operand(1) == product.operand(1 - quotient);
  }

  private int proveForAddRec(SCEV addRec) {
    int width = addRec.width();
    int flags = addRec.flags;
    for (boolean signed : SIGNEDNESS) {
      Interval offsets = factory.ranges().offsetRange(addRec, factory.range(addRec.step(), signed));
      Interval reach = factory.range(addRec.start(), signed).plus(offsets);
      flags |= reach.fits(width, signed) ? of(signed) | NW : 0;
      flags |= offsets.magnitude().bitLength() <= width ? NW : 0;
    }
    return followsFromSigned(addRec, flags) ? flags | NUW : flags;
  }

  /**
   * Returns true if an affine addrec, with its step read as signed, stays in the signed or unsigned
   * range. Unlike {@link #has}, this uses the loop guards and the symbolic maximum count.
   */
  public boolean staysWithin(SCEV addRec, boolean signed) {
    LoopProperties properties = factory.loopProperties(addRec.loop());
    if (properties == null) {
      return false;
    }
    Facts guards = properties.guards();
    Interval offsets = factory.ranges().offsetRange(addRec, guards.range(addRec.step(), true));
    SCEV count = properties.symbolicMax();
    return guards.range(addRec.start(), signed).plus(offsets).fits(addRec.width(), signed)
        || (count != null
            && addRec.step().isConstant()
            && guards.prover().proveToFit(addRec, count, signed));
  }
}

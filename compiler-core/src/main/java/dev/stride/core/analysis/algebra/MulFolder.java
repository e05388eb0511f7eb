package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ONE;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds a mul. It keeps no flags, because a product of non-wrapping factors may wrap. */
record MulFolder(SCEVFactory factory) {
  private static final int MAX_FACTORS = 32;
  private static final int MAX_ADD_REC_SIZE = 8;

  SCEV fold(List<SCEV> operands) {
    int width = operands.get(0).width();
    List<SCEV> factors = new ArrayList<>();
    BigInteger number = ONE;
    for (SCEV each : operands) {
      boolean inlines = each.is(Kind.MUL) && factors.size() + each.operands().size() <= MAX_FACTORS;
      for (SCEV factor : inlines ? each.operands() : List.of(each)) {
        if (factor.isConstant()) {
          number = IntegerOperator.signed(number.multiply(factor.number()), width);
        } else {
          factors.add(factor);
        }
      }
    }
    SCEV scale = factory.constant(width, number);
    if (factors.isEmpty() || number.signum() == 0) {
      return scale;
    } else if (!scale.isConstant(1)) {
      SCEV folded = factors.size() == 1 ? scale(scale, factors.get(0)) : null;
      if (folded != null) {
        return folded;
      }
      factors.add(0, scale);
    }
    SCEV joined = foldIntoAddRec(factors);
    return joined != null ? joined : factory.interner.of(Kind.MUL, factors);
  }

  private @Nullable SCEV scale(SCEV scale, SCEV factor) {
    if (factor.is(Kind.ADD) && distributes(scale, factor)) {
      return factory.addExpr(
          Lists.map(factor.operands(), addend -> factory.mulExpr(scale, addend)));
    }
    return factor.is(Kind.UDIV) ? cancel(scale, factor.operand(0), factor.operand(1)) : null;
  }

  /** Returns true if distributing the factor lets constants fold, which is when LLVM does it. */
  private static boolean distributes(SCEV scale, SCEV sum) {
    return (sum.operands().size() == 2 && hasConstantInside(sum))
        || (scale.isConstant(-1) && sum.operands().stream().anyMatch(MulFolder::absorbsNegation));
  }

  private static boolean absorbsNegation(SCEV addend) {
    return addend.isConstant()
        || addend.is(Kind.ADD_REC)
        || (addend.isBinaryWithConstant(Kind.MUL) && addend.operand(0).isConstant(-1));
  }

  private static boolean hasConstantInside(SCEV expr) {
    return expr.isConstant()
        || ((expr.is(Kind.ADD) || expr.is(Kind.MUL))
            && expr.operands().stream().anyMatch(MulFolder::hasConstantInside));
  }

  /** Folds {@code 8 * (x /u 4)} to {@code 2 * x} if the division is exact. Else returns null. */
  private @Nullable SCEV cancel(SCEV scale, SCEV dividend, SCEV divisor) {
    if (!divisor.isPowerOfTwo() || divisor.number().signum() < 0) {
      return null;
    }
    int shift = divisor.number().getLowestSetBit();
    int common = Math.min(shift, scale.number().getLowestSetBit());
    if (common == 0 || factory.ranges().trailingZeros(dividend) < shift) {
      return null;
    }
    SCEV quotient =
        factory.udivExpr(
            dividend, factory.constant(scale.width(), divisor.number().shiftRight(common)));
    return factory.times(quotient, scale.number().shiftRight(common));
  }

  static @Nullable SCEV innermostAddRec(List<SCEV> operands) {
    SCEV innermost = null;
    for (SCEV operand : operands) {
      if (operand.is(Kind.ADD_REC)
          && (innermost == null || operand.position() > innermost.position())) {
        innermost = operand;
      }
    }
    return innermost;
  }

  private @Nullable SCEV foldIntoAddRec(List<SCEV> factors) {
    SCEV innermost = factors.size() == 1 ? null : innermostAddRec(factors);
    if (innermost == null) {
      return null;
    }
    NestedLoop loop = innermost.loop();
    List<SCEV> others = new ArrayList<>(factors);
    others.remove(innermost);
    List<SCEV> invariant = others.stream().filter(factor -> factor.isInvariantIn(loop)).toList();
    if (!invariant.isEmpty()) {
      SCEV scale = factory.mulExpr(invariant);
      others.removeIf(factor -> factor.isInvariantIn(loop));
      others.add(factory.rebuild(innermost, operand -> factory.mulExpr(scale, operand)));
      return factory.mulExpr(others);
    }
    for (SCEV other : others) {
      int size = other.operands().size() + innermost.operands().size() - 1;
      if (other.isAddRecIn(loop) && size <= MAX_ADD_REC_SIZE) {
        others.set(others.indexOf(other), multiply(innermost, other));
        return factory.mulExpr(others);
      }
    }
    return null;
  }

  /** Multiplies two addrecs, by C(k,i) C(k,j) = the sum over n of C(n,i) C(i,n-j) C(k,n). */
  private SCEV multiply(SCEV left, SCEV right) {
    List<SCEV> operands = new ArrayList<>();
    for (int n = 0; n < left.operands().size() + right.operands().size() - 1; n++) {
      List<SCEV> terms = new ArrayList<>();
      for (int i = 0; i <= n && i < left.operands().size(); i++) {
        for (int j = n - i; j <= n && j < right.operands().size(); j++) {
          SCEV weight = factory.constant(left.width(), choose(n, i) * choose(i, n - j));
          terms.add(factory.mulExpr(List.of(weight, left.operand(i), right.operand(j))));
        }
      }
      operands.add(factory.addExpr(terms));
    }
    return factory.addRecExpr(left.loop(), operands);
  }

  private static long choose(int count, int chosen) {
    return chosen == 0 ? 1 : choose(count - 1, chosen - 1) * count / chosen;
  }
}

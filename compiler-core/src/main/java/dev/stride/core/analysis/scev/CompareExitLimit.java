package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.Fact;
import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.PoisonAnalysis;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.LoopTermination;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes the exit limit of a comparison, like LLVM's {@code computeExitLimitFromICmp}. */
final class CompareExitLimit {
  final SCEVFactory factory;
  final NestedLoop loop;
  final Facts guards;
  private final LoopTermination termination;
  private final boolean isOnlyExit;

  CompareExitLimit(ValueTable table, NestedLoop loop, Facts guards, boolean isOnlyExit) {
    this.factory = table.factory;
    this.termination = table.termination;
    this.loop = loop;
    this.guards = guards;
    this.isOnlyExit = isOnlyExit;
  }

  /** Returns true if nothing else can end the loop, so that it runs until this test fails. */
  boolean controlsOnlyExit() {
    return isOnlyExit && termination.hasNoAbnormalExits(loop);
  }

  /** Returns true if it is undefined behaviour for this test never to fail. */
  boolean mustFail() {
    return controlsOnlyExit() && termination.isFinite(loop);
  }

  ExitLimit exactly(SCEV count, @Nullable BigInteger limit) {
    return ExitLimit.exactly(count, limit, guards, factory);
  }

  /** Returns the step as a defined, non-zero divisor: the loop may exit before it uses it. */
  SCEV safeDivisor(SCEV step, SCEV... used) {
    if (step.isConstant() && !step.isConstant(0)) {
      return step;
    }
    List<SCEV> defined = new ArrayList<>(List.of(used));
    guards.list().forEach(fact -> defined.addAll(List.of(fact.left(), fact.right())));
    SCEV frozen = new PoisonAnalysis(factory, defined).freeze(step);
    return guards.ranges(frozen).contains(ZERO)
        ? factory.minMaxExpr(Kind.UMAX, frozen, factory.constant(step.width(), 1))
        : frozen;
  }

  /** Counts while a comparison holds. {@code noWrap} holds for its left side until then. */
  ExitLimit count(Fact stays, int noWrap) {
    if (stays.left().isInvariantIn(loop) && stays.right().isInvariantIn(loop)) {
      return guards.imply(stays.inverse())
          ? exactly(factory.constant(stays.left().width(), 0), null)
          : ExitLimit.couldNotCompute(CouldNotCompute.NO_COUNTER);
    } else if (isExtendedIV(stays)) {
      return narrowed(stays);
    } else if (stays.predicate().isEquality()) {
      return ofEquality(stays, stays.right().isInvariantIn(loop) ? noWrap : 0);
    }
    return stays.left().isAffineIn(loop)
        ? new LessThanExitLimit(this, stays, noWrap | factory.noWrap().flagsOf(stays.left()))
            .count()
        : ExitLimit.couldNotCompute(CouldNotCompute.NO_COUNTER);
  }

  private boolean isExtendedIV(Fact stays) {
    SCEV left = stays.left();
    return left.kind().isExtension()
        && left.operand(0).isAffineIn(loop)
        && guards
            .range(stays.right(), left.kind().isSigned())
            .fits(left.operand(0).width(), left.kind().isSigned());
  }

  /** Compares in the type from which the induction variable is extended, which the bound fits. */
  private ExitLimit narrowed(Fact stays) {
    SCEV iv = stays.left().operand(0);
    SCEV bound = factory.resize(stays.right(), iv.width(), false);
    Fact narrow =
        (stays.predicate().isEquality() || stays.left().kind().isSigned())
            ? new Fact(stays.predicate(), iv, bound)
            : Fact.ordered(iv, bound, stays.isLess(), stays.isStrict(), false);
    ExitLimit count = count(narrow, 0);
    SCEV max = count.constantMax();
    return (count.exact() == null || max == null || stays.predicate().isEquality())
        ? count
        : exactly(factory.resize(count.exact(), stays.left().width(), false), max.number(false));
  }

  private ExitLimit ofEquality(Fact stays, int noWrap) {
    SCEV gap = factory.minus(stays.left(), stays.right());
    if (!gap.isAffineIn(loop)) {
      return ExitLimit.couldNotCompute(
          stays.left().isAffineIn(loop) && !stays.right().isInvariantIn(loop)
              ? CouldNotCompute.VARYING_BOUND
              : CouldNotCompute.NO_COUNTER);
    } else if (stays.predicate() == ICmpPredicate.NE) {
      return howFarToZero(gap, noWrap != 0 || factory.noWrap().has(gap, NoWrapFlags.NW));
    } else if (guards.ranges(gap.step()).contains(ZERO)) {
      return ExitLimit.couldNotCompute(CouldNotCompute.UNKNOWN_DIRECTION);
    }
    SCEV one = factory.constant(gap.width(), 1);
    return exactly(factory.minus(one, factory.minMaxExpr(Kind.UMIN, gap.start(), one)), null);
  }

  /** Finds the first k for which {@code start + step * k} is 0, modulo 2^width. */
  private ExitLimit howFarToZero(SCEV gap, boolean noSelfWrap) {
    Interval steps = guards.range(gap.step(), true);
    if (!steps.isNegative() && !steps.isNonNegative()) {
      return ExitLimit.couldNotCompute(CouldNotCompute.UNKNOWN_DIRECTION);
    }
    SCEV stride = steps.isNegative() ? factory.negative(gap.step()) : gap.step();
    SCEV distance = steps.isNegative() ? gap.start() : factory.negative(gap.start());
    int zeros = stride.isConstant() ? stride.number().getLowestSetBit() : 0;
    boolean isPower = stride.isPowerOfTwo();
    boolean divides = stride.isConstant() && factory.ranges().trailingZeros(distance) >= zeros;
    if ((isPower && divides)
        || (noSelfWrap && (steps.contains(ZERO) ? mustFail() : controlsOnlyExit()))) {
      return exactly(factory.udivExpr(distance, safeDivisor(stride, distance)), null);
    } else if (!stride.isConstant() || !(divides || mustFail())) {
      return ExitLimit.couldNotCompute(CouldNotCompute.MAY_MISS);
    }
    // Dividing by an odd number is multiplying by its modular inverse.
    BigInteger inverse =
        stride.number(false).shiftRight(zeros).modInverse(ONE.shiftLeft(gap.width() - zeros));
    SCEV scaled = factory.times(distance, inverse);
    return exactly(
        factory.udivExpr(scaled, factory.constant(gap.width(), ONE.shiftLeft(zeros))), null);
  }
}

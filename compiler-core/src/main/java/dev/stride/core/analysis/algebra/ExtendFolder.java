package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds a zext or sext, moving it into an add, mul or addrec that has the matching flag. */
record ExtendFolder(SCEVFactory algebra, int width, boolean signed) {

  SCEV fold(SCEV operand) {
    SCEV simpler =
        switch (operand.kind()) {
          case CONSTANT -> algebra.constant(width, operand.number(signed));
          case ZERO_EXTEND -> algebra.resize(operand.operand(0), width, false);
          case SIGN_EXTEND -> signed ? extend(operand.operand(0)) : null;
          case TRUNCATE ->
              algebra.hull(operand.operand(0), signed).fits(operand.width(), signed)
                  ? extend(operand.operand(0))
                  : null;
          case SUM -> ofSum(operand);
          case PRODUCT -> signed ? null : ofProduct(operand);
          case ADD_REC -> operand.isAffine() ? ofRecurrence(operand) : null;
          case QUOTIENT, UNSIGNED_MAXIMUM, UNSIGNED_MINIMUM, SEQUENTIAL_MINIMUM ->
              signed ? null : distribute(operand);
          case CHOICE ->
              algebra.choice(operand.operand(0), operand.isNegated(), extend(operand.operand(1)));
          default -> null;
        };
    if (simpler != null) {
      return simpler;
    } else if (signed && algebra.isNonNegative(operand)) {
      return algebra.resize(operand, width, false);
    } else if (signed && operand.kind().isExtreme() && operand.kind().isSigned()) {
      return distribute(operand);
    }
    return algebra.nodes.of(
        signed ? Kind.SIGN_EXTEND : Kind.ZERO_EXTEND, width, List.of(operand), null);
  }

  private SCEV extend(SCEV operand) {
    return algebra.resize(operand, width, signed);
  }

  private SCEV distribute(SCEV operation) {
    return algebra.rebuild(operation, this::extend);
  }

  private @Nullable SCEV ofSum(SCEV sum) {
    SCEV quotient = signed ? null : new UDivFolder(algebra).quotientBehind(sum);
    if (quotient != null) {
      return algebra.remainder(extend(quotient.operand(0)), extend(quotient.operand(1)));
    } else if (algebra.wraps().has(sum, NoWrapFlags.of(signed))) {
      return algebra.rebuild(sum, this::extendAddend);
    }
    return sum.operand(0).isConstant()
        ? splitLowBits(sum, sum.operand(0), sum.operandsAfterFirst())
        : null;
  }

  private SCEV extendAddend(SCEV addend) {
    boolean isExact = addend.isScaled() && algebra.wraps().has(addend, NoWrapFlags.of(signed));
    return isExact ? distribute(addend) : extend(addend);
  }

  /** Splits off the low bits of a constant that are 0 in the other addends, so cannot carry. */
  private @Nullable SCEV splitLowBits(SCEV whole, SCEV constant, List<SCEV> others) {
    int zeros = others.stream().mapToInt(algebra.ranges()::trailingZeros).min().orElseThrow();
    boolean splits = zeros > 0 && zeros < whole.width();
    BigInteger low = splits ? IntegerOperator.wrap(constant.number(), zeros) : ZERO;
    if (low.signum() == 0) {
      return null;
    }
    SCEV rest = algebra.sum(algebra.constant(whole.width(), low.negate()), whole);
    return algebra.sum(algebra.constant(width, low), extend(rest));
  }

  private @Nullable SCEV ofProduct(SCEV product) {
    if (algebra.wraps().has(product, NoWrapFlags.UNSIGNED)) {
      return distribute(product);
    }
    SCEV scale = product.operand(0);
    if (product.operands().size() == 2
        && scale.isPowerOfTwo()
        && product.operand(1).is(Kind.TRUNCATE)) {
      // A narrower truncation drops exactly the bits that the multiplication shifts out.
      int kept = product.width() - scale.number().getLowestSetBit();
      return algebra.product(
          extend(scale), extend(algebra.resize(product.operand(1), kept, false)));
    }
    return null;
  }

  private @Nullable SCEV ofRecurrence(SCEV recurrence) {
    NoWrapFlags wraps = algebra.wraps();
    boolean hasFlag = wraps.has(recurrence, NoWrapFlags.of(signed));
    if (hasFlag || wraps.staysWithin(recurrence, signed)) {
      SCEV step = algebra.resize(recurrence.step(), width, signed || !hasFlag);
      int flags = NoWrapFlags.SIGNED | ((hasFlag && !signed) ? NoWrapFlags.UNSIGNED : 0);
      return algebra.recurrence(recurrence.loop(), extend(recurrence.start()), step, flags);
    }
    return recurrence.start().isConstant()
        ? splitLowBits(recurrence, recurrence.start(), List.of(recurrence.step()))
        : null;
  }
}

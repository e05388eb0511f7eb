package dev.stride.core.analysis.algebra;

import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds a zext or sext, moving it into an add, mul or addrec that has the matching flag. */
record ExtendFolder(SCEVFactory factory, int width, boolean signed) {

  SCEV fold(SCEV operand) {
    SCEV folded =
        switch (operand.kind()) {
          case CONSTANT -> factory.constant(width, operand.number(signed));
          case ZERO_EXTEND -> factory.resize(operand.operand(0), width, false);
          case SIGN_EXTEND -> signed ? extend(operand.operand(0)) : null;
          case TRUNCATE ->
              factory.range(operand.operand(0), signed).fits(operand.width(), signed)
                  ? extend(operand.operand(0))
                  : null;
          case ADD -> foldAdd(operand);
          case MUL -> signed ? null : foldMul(operand);
          case ADD_REC -> operand.isAffine() ? foldAddRec(operand) : null;
          case UDIV, UMAX, UMIN, UMIN_SEQ -> signed ? null : distribute(operand);
          case SELECT ->
              factory.selectExpr(
                  operand.operand(0), operand.isNegated(), extend(operand.operand(1)));
          default -> null;
        };
    if (folded != null) {
      return folded;
    } else if (signed && factory.isNonNegative(operand)) {
      return factory.resize(operand, width, false);
    } else if (signed && operand.kind().isMinMax() && operand.kind().isSigned()) {
      return distribute(operand);
    }
    return factory.interner.of(
        signed ? Kind.SIGN_EXTEND : Kind.ZERO_EXTEND, width, List.of(operand), null);
  }

  private SCEV extend(SCEV operand) {
    return factory.resize(operand, width, signed);
  }

  private SCEV distribute(SCEV operation) {
    return factory.rebuild(operation, this::extend);
  }

  private @Nullable SCEV foldAdd(SCEV add) {
    SCEV udiv = signed ? null : new UDivFolder(factory).matchURem(add);
    if (udiv != null) {
      return factory.uremExpr(extend(udiv.operand(0)), extend(udiv.operand(1)));
    } else if (factory.noWrap().has(add, NoWrapFlags.of(signed))) {
      return factory.rebuild(add, this::extendAddend);
    }
    return add.operand(0).isConstant()
        ? splitLowBits(add, add.operand(0), add.operandsAfterFirst())
        : null;
  }

  private SCEV extendAddend(SCEV addend) {
    boolean isExact = addend.isScaled() && factory.noWrap().has(addend, NoWrapFlags.of(signed));
    return isExact ? distribute(addend) : extend(addend);
  }

  /** Splits off the low bits of a constant that are 0 in the other addends, so cannot carry. */
  private @Nullable SCEV splitLowBits(SCEV expr, SCEV constant, List<SCEV> others) {
    int zeros = others.stream().mapToInt(factory.ranges()::trailingZeros).min().orElseThrow();
    boolean splits = zeros > 0 && zeros < expr.width();
    BigInteger low = splits ? IntegerOperator.wrap(constant.number(), zeros) : ZERO;
    if (low.signum() == 0) {
      return null;
    }
    SCEV rest = factory.addExpr(factory.constant(expr.width(), low.negate()), expr);
    return factory.addExpr(factory.constant(width, low), extend(rest));
  }

  private @Nullable SCEV foldMul(SCEV mul) {
    if (factory.noWrap().has(mul, NoWrapFlags.NUW)) {
      return distribute(mul);
    }
    SCEV scale = mul.operand(0);
    if (mul.operands().size() == 2 && scale.isPowerOfTwo() && mul.operand(1).is(Kind.TRUNCATE)) {
      // A narrower truncation drops exactly the bits that the multiplication shifts out.
      int kept = mul.width() - scale.number().getLowestSetBit();
      return factory.mulExpr(extend(scale), extend(factory.resize(mul.operand(1), kept, false)));
    }
    return null;
  }

  private @Nullable SCEV foldAddRec(SCEV addRec) {
    NoWrapFlags noWrap = factory.noWrap();
    boolean hasFlag = noWrap.has(addRec, NoWrapFlags.of(signed));
    if (hasFlag || noWrap.staysWithin(addRec, signed)) {
      SCEV step = factory.resize(addRec.step(), width, signed || !hasFlag);
      int flags = NoWrapFlags.NSW | ((hasFlag && !signed) ? NoWrapFlags.NUW : 0);
      return factory.addRecExpr(addRec.loop(), extend(addRec.start()), step, flags);
    }
    return addRec.start().isConstant()
        ? splitLowBits(addRec, addRec.start(), List.of(addRec.step()))
        : null;
  }
}

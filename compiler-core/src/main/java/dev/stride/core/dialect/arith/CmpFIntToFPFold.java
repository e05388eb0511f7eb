package dev.stride.core.dialect.arith;

import dev.stride.core.ir.Context;
import dev.stride.core.ir.FloatAttribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Folds {@code cmpf olt (sitofp %i), 2.5} to {@code cmpi sle %i, 2}. */
final class CmpFIntToFPFold {
  private CmpFIntToFPFold() {}

  static @Nullable Value fold(Operation op, Context context) {
    Operation conversion = op.operand(0).definingOp();
    boolean unsigned = conversion != null && conversion.kind() == ConversionOps.UITOFP;
    if (conversion == null
        || (!unsigned && conversion.kind() != ConversionOps.SITOFP)
        || !(op.operand(1).constantValue() instanceof FloatAttribute constant)
        || !isAmongExactIntegers(constant)
        || !Elementwise.isFoldable(conversion.operand(0).type())) {
      return null;
    }
    FCmpPredicate predicate = ComparisonOps.floatPredicate(op);
    double bound = constant.doubleValue();
    long truncated = (long) bound;
    IntegerAttribute number =
        IntegerAttribute.of((IntegralType) conversion.operand(0).type(), truncated);
    boolean below = predicate.holds(truncated - 1.0, bound);
    boolean at = predicate.holds((double) truncated, bound);
    boolean above = predicate.holds(truncated + 1.0, bound);
    if (!(unsigned ? number.unsignedValue() : number.signedValue())
        .equals(BigInteger.valueOf(truncated))) {
      return context.constant(IntegerAttribute.of(truncated < 0 ? above : below));
    } else if (below == at && at == above) {
      return context.constant(IntegerAttribute.of(at));
    }
    ICmpPredicate onIntegers = predicateFor(below, at, above, unsigned);
    return ComparisonOps.compare(
        context, op, onIntegers, conversion.operand(0), context.constant(number));
  }

  /** Returns true if integers near the constant convert exactly. The others keep their order. */
  private static boolean isAmongExactIntegers(FloatAttribute constant) {
    return constant.type().existsInLlvm()
        && constant.type().width() <= Long.SIZE
        && Math.abs(constant.doubleValue())
            < Math.scalb(1.0, constant.type().format().fractionBits());
  }

  private static ICmpPredicate predicateFor(
      boolean below, boolean at, boolean above, boolean unsigned) {
    return Arrays.stream(ICmpPredicate.values())
        .filter(each -> each.isEquality() || each.isSigned() != unsigned)
        .filter(each -> each.holds(-1) == below && each.holds(0) == at && each.holds(1) == above)
        .findFirst()
        .orElseThrow();
  }
}

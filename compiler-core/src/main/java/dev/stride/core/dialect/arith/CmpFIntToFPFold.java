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
    boolean unsigned = conversion != null && conversion.kind() == ConversionOps.FROM_UNSIGNED;
    if (conversion == null
        || (!unsigned && conversion.kind() != ConversionOps.FROM_SIGNED)
        || !(op.operand(1).constantValue() instanceof FloatAttribute constant)
        || !isAmongExactIntegers(constant)
        || !Elementwise.canHold(conversion.operand(0).type())) {
      return null;
    }
    FCmpPredicate condition = ComparisonOps.floatPredicate(op);
    double bound = constant.doubleValue();
    long whole = (long) bound;
    IntegerAttribute number =
        IntegerAttribute.of((IntegralType) conversion.operand(0).type(), whole);
    boolean below = condition.holds(whole - 1.0, bound);
    boolean at = condition.holds((double) whole, bound);
    boolean above = condition.holds(whole + 1.0, bound);
    if (!(unsigned ? number.unsignedValue() : number.signedValue())
        .equals(BigInteger.valueOf(whole))) {
      return context.constant(IntegerAttribute.of(whole < 0 ? above : below));
    } else if (below == at && at == above) {
      return context.constant(IntegerAttribute.of(at));
    }
    ICmpPredicate predicate = conditionFor(below, at, above, unsigned);
    return ComparisonOps.compare(
        context, op, predicate, conversion.operand(0), context.constant(number));
  }

  /** Around such a number the conversion is exact, and further out it keeps the order. */
  private static boolean isAmongExactIntegers(FloatAttribute constant) {
    return constant.type().existsInLlvm()
        && constant.type().width() <= Long.SIZE
        && Math.abs(constant.doubleValue())
            < Math.scalb(1.0, constant.type().format().fractionBits());
  }

  private static ICmpPredicate conditionFor(
      boolean below, boolean at, boolean above, boolean unsigned) {
    return Arrays.stream(ICmpPredicate.values())
        .filter(each -> each.isEquality() || each.isSigned() != unsigned)
        .filter(each -> each.holds(-1) == below && each.holds(0) == at && each.holds(1) == above)
        .findFirst()
        .orElseThrow();
  }
}

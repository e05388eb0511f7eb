package dev.stride.core.dialect.scf;

import dev.stride.core.dialect.arith.Elementwise;
import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * Tells the {@code scf.while} loops that are sure to end, because they test a counter. MLIR does
 * not require progress, so any other must keep running even if it does nothing.
 */
final class WhileTermination {
  /** How many conditions deep a conjunction is searched. */
  private static final int DEEPEST = 4;

  /** A value as {@code base + amount}. It has {@code flags} if that must not wrap. */
  private record Offset(Value base, BigInteger amount, int flags) {}

  private final Operation loop;
  private final Block before;
  private final Block after;

  private WhileTermination(Operation loop) {
    this.loop = loop;
    this.before = loop.body().entry();
    this.after = loop.regions().get(1).entry();
  }

  static boolean isCertain(Operation loop) {
    WhileTermination termination = new WhileTermination(loop);
    return termination.becomesFalse(termination.before.terminator().operand(0), DEEPEST);
  }

  private boolean becomesFalse(Value condition, int depth) {
    Formula formula = depth == 0 ? null : Formula.of(condition);
    if (formula instanceof Formula.Comparison test) {
      return stops(test.left(), test.condition(), test.right())
          || stops(test.right(), test.condition().swapped(), test.left());
    } else if (formula instanceof Formula.Binary both && both.operator() == IntegerOperator.AND) {
      return becomesFalse(both.left(), depth - 1) || becomesFalse(both.right(), depth - 1);
    }
    return Values.is(condition, 0);
  }

  /**
   * A counter whose step is an odd multiple of 2^k takes every 2^k-th value as it wraps. So it
   * meets any 2^k neighbouring values that end the loop. If it must not wrap, going on is
   * undefined.
   */
  private boolean stops(Value tested, ICmpPredicate condition, Value bound) {
    Offset step = stepOf(offsetOf(tested).base);
    if (step == null
        || step.amount.signum() == 0
        || (bound.constantValue() == null && Values.isDefinedInside(bound, loop))) {
      return false;
    }
    return (step.flags & (Flags.NSW | Flags.NUW)) != 0
        || ending(condition, bound).bitLength() > step.amount.getLowestSetBit();
  }

  /** The least number of neighbouring values that fail a comparison with a bound. */
  private BigInteger ending(ICmpPredicate condition, Value bound) {
    int width = IndexType.sized((IntegralType) bound.type(), loop).width();
    boolean signed = condition.compareTo(ICmpPredicate.ULT) < 0;
    Interval all = Interval.ofWidth(width, signed);
    Interval bounds =
        bound.constantValue() instanceof IntegerAttribute number
            ? Interval.of(
                signed ? number.signedValue() : IndexType.sized(number, loop).unsignedValue())
            : all;
    BigInteger above = all.max().subtract(bounds.max());
    BigInteger below = bounds.min().subtract(all.min());
    return switch (condition) {
      case EQ -> all.length();
      case NE -> BigInteger.ONE;
      case SLT, ULT -> above.add(BigInteger.ONE);
      case SLE, ULE -> above;
      case SGT, UGT -> below.add(BigInteger.ONE);
      case SGE, UGE -> below;
    };
  }

  /** What each iteration adds to an argument of the first region; null if it is no counter. */
  private @Nullable Offset stepOf(Value counter) {
    if (!(counter instanceof BlockArgument argument && argument.owner() == before)
        || !(counter.type() instanceof IntegralType)
        || !Elementwise.canHold(counter.type())) {
      return null;
    }
    Value next = passed(after.terminator().operand(argument.index()));
    Offset step = offsetOf(next);
    return passed(step.base) == counter ? step : null;
  }

  /** An argument of the second region is what the condition passes on. */
  private Value passed(Value value) {
    return value instanceof BlockArgument argument && argument.owner() == after
        ? before.terminator().operand(1 + argument.index())
        : value;
  }

  private static Offset offsetOf(Value value) {
    if (Formula.of(value) instanceof Formula.Binary sum) {
      boolean adds = sum.operator() == IntegerOperator.ADD;
      if ((adds || sum.operator() == IntegerOperator.SUBTRACT)
          && sum.right().constantValue() instanceof IntegerAttribute number) {
        BigInteger amount = number.signedValue();
        return new Offset(sum.left(), adds ? amount : amount.negate(), sum.flags());
      } else if (adds && sum.left().constantValue() instanceof IntegerAttribute number) {
        return new Offset(sum.right(), number.signedValue(), sum.flags());
      }
    }
    return new Offset(value, BigInteger.ZERO, 0);
  }
}

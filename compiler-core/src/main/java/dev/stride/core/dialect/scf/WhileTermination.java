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
 * Proves that an {@code scf.while} terminates because it tests a counter. MLIR does not assume
 * forward progress, so any other loop must be kept even if it has no effects.
 */
final class WhileTermination {
  /** Limits how deep a conjunction of conditions is searched. */
  private static final int MAX_DEPTH = 4;

  /** Describes a value as {@code base + amount}, with the no-wrap flags of that addition. */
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
    return termination.becomesFalse(termination.before.terminator().operand(0), MAX_DEPTH);
  }

  private boolean becomesFalse(Value condition, int depth) {
    Formula formula = depth == 0 ? null : Formula.of(condition);
    if (formula instanceof Formula.Comparison test) {
      return stops(test.left(), test.predicate(), test.right())
          || stops(test.right(), test.predicate().swapped(), test.left());
    } else if (formula instanceof Formula.Binary both && both.operator() == IntegerOperator.AND) {
      return becomesFalse(both.left(), depth - 1) || becomesFalse(both.right(), depth - 1);
    }
    return Values.is(condition, 0);
  }

  /**
   * Returns true if the comparison must eventually fail. As it wraps, a counter whose step is an
   * odd multiple of 2^k takes every 2^k-th value, so it hits any 2^k consecutive exit values. With
   * a no-wrap flag, running forever would be undefined behaviour.
   */
  private boolean stops(Value tested, ICmpPredicate predicate, Value bound) {
    Offset step = stepOf(offsetOf(tested).base);
    if (step == null
        || step.amount.signum() == 0
        || (bound.constantValue() == null && Values.isDefinedInside(bound, loop))) {
      return false;
    }
    return (step.flags & (Flags.NSW | Flags.NUW)) != 0
        || exitValueCount(predicate, bound).bitLength() > step.amount.getLowestSetBit();
  }

  /** Returns a lower bound on the number of consecutive values that fail the comparison. */
  private BigInteger exitValueCount(ICmpPredicate predicate, Value bound) {
    int width = IndexType.sized((IntegralType) bound.type(), loop).width();
    boolean signed = predicate.compareTo(ICmpPredicate.ULT) < 0;
    Interval all = Interval.ofWidth(width, signed);
    Interval bounds =
        bound.constantValue() instanceof IntegerAttribute number
            ? Interval.of(
                signed ? number.signedValue() : IndexType.sized(number, loop).unsignedValue())
            : all;
    BigInteger above = all.max().subtract(bounds.max());
    BigInteger below = bounds.min().subtract(all.min());
    return switch (predicate) {
      case EQ -> all.length();
      case NE -> BigInteger.ONE;
      case SLT, ULT -> above.add(BigInteger.ONE);
      case SLE, ULE -> above;
      case SGT, UGT -> below.add(BigInteger.ONE);
      case SGE, UGE -> below;
    };
  }

  /** Returns what each iteration adds to an argument of the first region; null if not constant. */
  private @Nullable Offset stepOf(Value counter) {
    if (!(counter instanceof BlockArgument argument && argument.owner() == before)
        || !(counter.type() instanceof IntegralType)
        || !Elementwise.isFoldable(counter.type())) {
      return null;
    }
    Value next = forwarded(after.terminator().operand(argument.argNumber()));
    Offset step = offsetOf(next);
    return forwarded(step.base) == counter ? step : null;
  }

  /** Maps an argument of the second region to what {@code scf.condition} passes for it. */
  private Value forwarded(Value value) {
    return value instanceof BlockArgument argument && argument.owner() == after
        ? before.terminator().operand(1 + argument.argNumber())
        : value;
  }

  private static Offset offsetOf(Value value) {
    if (Formula.of(value) instanceof Formula.Binary sum) {
      boolean adds = sum.operator() == IntegerOperator.ADD;
      if ((adds || sum.operator() == IntegerOperator.SUB)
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

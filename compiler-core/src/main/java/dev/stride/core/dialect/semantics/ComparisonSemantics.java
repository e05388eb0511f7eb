package dev.stride.core.dialect.semantics;

import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.FCmpPredicate;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.PartialBits;
import dev.stride.core.machine.Pointer;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import java.math.BigInteger;
import java.util.List;

/** Executes comparisons, for all dialects. */
public final class ComparisonSemantics {
  private ComparisonSemantics() {}

  /** Executes a comparison of integers or pointers. */
  public static void ofIntegers(Operation op, ICmpPredicate predicate, Assembler code) {
    ValueLayout lane = Lanes.of(op.operand(0), code);
    boolean isEquality = predicate.isEquality();
    boolean unsigned = !isEquality && !predicate.isSigned();
    boolean sameSign = op.hasFlag(Flags.SAMESIGN);
    Computation defined =
        (machine, in) -> {
          if (sameSign && isNegative(in[0], lane) != isNegative(in[1], lane)) {
            return RuntimeValue.POISON;
          } else if (!isEquality
              && in[0] instanceof Pointer left
              && in[1] instanceof Pointer right
              && left.object() != right.object()
              && (isLocal(left) || isLocal(right))) {
            machine.use(Nondeterminism.VALUE);
          }
          return Bits.of(predicate.holds(order(in[0], in[1], lane.width(), unsigned)));
        };
    Computation bound =
        (machine, in) ->
            sameSign ? RuntimeValue.POISON : ofUndef(predicate, in[0], in[1], lane.width());
    Lanes.emit(op, code, Lanes.lift(1, defined, bound));
  }

  /** Compares values with undef bits. The result is undef unless the known bits decide it. */
  private static RuntimeValue ofUndef(
      ICmpPredicate predicate, RuntimeValue left, RuntimeValue right, int width) {
    boolean unsigned = !predicate.isSigned();
    BigInteger least = unsigned ? BigInteger.ZERO : BigInteger.ONE.shiftLeft(width - 1);
    BigInteger greatest = least.not();
    boolean one;
    boolean other;
    if (predicate.isEquality()) {
      RuntimeValue nearest = with(left, Numbers.signed(PartialBits.sampleOf(right)));
      one = predicate.holds(order(nearest, with(right, Numbers.signed(nearest)), width, true));
      other = predicate.holds(1);
    } else {
      one = predicate.holds(order(with(left, least), with(right, greatest), width, unsigned));
      other = predicate.holds(order(with(left, greatest), with(right, least), width, unsigned));
    }
    return UndefSemantics.union(Bits.of(one), Bits.of(other), 1);
  }

  private static RuntimeValue with(RuntimeValue value, BigInteger bits) {
    return value instanceof PartialBits partial ? partial.with(bits) : value;
  }

  private static boolean isLocal(Pointer pointer) {
    return pointer.object() != null && pointer.object().isLocal();
  }

  private static boolean isNegative(RuntimeValue value, ValueLayout lane) {
    return Numbers.signed(value).testBit(lane.width() - 1);
  }

  /** Returns the sign of {@code left - right}, for defined integers or pointers. */
  public static int order(RuntimeValue left, RuntimeValue right, int width, boolean unsigned) {
    if (width > Long.SIZE) {
      return unsigned
          ? Numbers.unsigned(left, width).compareTo(Numbers.unsigned(right, width))
          : Numbers.signed(left).compareTo(Numbers.signed(right));
    }
    long first = Bits.wrap(Numbers.low(left), width);
    long second = Bits.wrap(Numbers.low(right), width);
    return unsigned ? Long.compareUnsigned(first, second) : Long.compare(first, second);
  }

  public static void ofFloats(Operation op, FCmpPredicate predicate, Assembler code) {
    FloatType type = Floats.typeOf(code.layout(op.operand(0)));
    Computation compare =
        (machine, in) -> Bits.of(predicate.holds(Floats.order(in[0], in[1], type), 0));
    FloatFunctions.emit(op, op.operands(), code, compare);
  }

  /** Executes a test of whether a float is in a mask of {@link Floats#classOf} bits. */
  public static void ofClasses(Operation op, Value number, long classes, Assembler code) {
    FloatType type = Floats.typeOf(code.layout(number));
    Denormals.Unaffected test =
        (machine, in) -> Bits.of((Floats.classOf(in[0], type) & classes) != 0);
    FloatFunctions.emit(op, List.of(number), code, test);
  }
}

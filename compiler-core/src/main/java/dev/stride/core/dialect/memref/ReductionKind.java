package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;

/** Pairs one of the {@link AccessOps#RMW_KINDS} for a type with its identity value. */
public record ReductionKind(Computation combine, RuntimeValue identity) {
  public static ReductionKind of(long kind, ValueLayout layout) {
    BigInteger signBit = BigInteger.ONE.shiftLeft(Math.max(0, layout.width() - 1));
    BigInteger allOnes = BigInteger.ONE.negate();
    return switch (AccessOps.RMW_KINDS.spell((int) kind)) {
      case "addf" -> floating("fadd", 0, layout);
      case "mulf" -> floating("fmul", 1, layout);
      case "maximumf" -> floating("maximum", Double.NEGATIVE_INFINITY, layout);
      case "minimumf" -> floating("minimum", Double.POSITIVE_INFINITY, layout);
      case "maxnumf" -> floating("maxnum", Double.NaN, layout);
      case "minnumf" -> floating("minnum", Double.NaN, layout);
      case "addi" -> integer(IntegerOperator.ADD, BigInteger.ZERO, layout);
      case "muli" -> integer(IntegerOperator.MUL, BigInteger.ONE, layout);
      case "andi" -> integer(IntegerOperator.AND, allOnes, layout);
      case "ori" -> integer(IntegerOperator.OR, BigInteger.ZERO, layout);
      case "xori" -> integer(IntegerOperator.XOR, BigInteger.ZERO, layout);
      case "maxs" -> integer(IntegerOperator.SMAX, signBit, layout);
      case "maxu" -> integer(IntegerOperator.UMAX, BigInteger.ZERO, layout);
      case "mins" -> integer(IntegerOperator.SMIN, signBit.not(), layout);
      case "minu" -> integer(IntegerOperator.UMIN, allOnes, layout);
      default -> new ReductionKind((machine, in) -> in[1], layout.poison());
    };
  }

  private static ReductionKind floating(String name, double neutral, ValueLayout layout) {
    return new ReductionKind(
        CombiningKinds.floating(name, layout), Floats.of(neutral, layout.floatType()));
  }

  private static ReductionKind integer(
      IntegerOperator operator, BigInteger neutral, ValueLayout layout) {
    return new ReductionKind(
        CombiningKinds.integer(operator, layout), Numbers.of(neutral, layout.width()));
  }
}

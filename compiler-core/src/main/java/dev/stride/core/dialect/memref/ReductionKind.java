package dev.stride.core.dialect.memref;

import dev.stride.core.dialect.semantics.CombiningKinds;
import dev.stride.core.dialect.semantics.Floats;
import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;

/** One of {@link AccessOps#COMBINATIONS} for a type, with the value that changes nothing. */
public record ReductionKind(Computation combine, RuntimeValue neutral) {
  public static ReductionKind of(long kind, ValueLayout form) {
    BigInteger signBit = BigInteger.ONE.shiftLeft(Math.max(0, form.width() - 1));
    BigInteger allOnes = BigInteger.ONE.negate();
    return switch (AccessOps.COMBINATIONS.spell((int) kind)) {
      case "addf" -> floating("fadd", 0, form);
      case "mulf" -> floating("fmul", 1, form);
      case "maximumf" -> floating("maximum", Double.NEGATIVE_INFINITY, form);
      case "minimumf" -> floating("minimum", Double.POSITIVE_INFINITY, form);
      case "maxnumf" -> floating("maxnum", Double.NaN, form);
      case "minnumf" -> floating("minnum", Double.NaN, form);
      case "addi" -> integer(IntegerOperator.ADD, BigInteger.ZERO, form);
      case "muli" -> integer(IntegerOperator.MULTIPLY, BigInteger.ONE, form);
      case "andi" -> integer(IntegerOperator.AND, allOnes, form);
      case "ori" -> integer(IntegerOperator.OR, BigInteger.ZERO, form);
      case "xori" -> integer(IntegerOperator.XOR, BigInteger.ZERO, form);
      case "maxs" -> integer(IntegerOperator.SIGNED_MAXIMUM, signBit, form);
      case "maxu" -> integer(IntegerOperator.UNSIGNED_MAXIMUM, BigInteger.ZERO, form);
      case "mins" -> integer(IntegerOperator.SIGNED_MINIMUM, signBit.not(), form);
      case "minu" -> integer(IntegerOperator.UNSIGNED_MINIMUM, allOnes, form);
      default -> new ReductionKind((machine, in) -> in[1], form.poison());
    };
  }

  private static ReductionKind floating(String name, double neutral, ValueLayout form) {
    return new ReductionKind(
        CombiningKinds.floating(name, form), Floats.of(neutral, form.floatType()));
  }

  private static ReductionKind integer(
      IntegerOperator operator, BigInteger neutral, ValueLayout form) {
    return new ReductionKind(
        CombiningKinds.integer(operator, form), Numbers.of(neutral, form.width()));
  }
}

package dev.stride.core.dialect.semantics;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.machine.Computation;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.function.BinaryOperator;

/** Combines two scalars for atomic updates and reductions. */
public final class CombiningKinds {
  private CombiningKinds() {}

  public static Computation of(AtomicBinOp binOp, ValueLayout scalar) {
    int width = scalar.width();
    return switch (binOp) {
      case XCHG -> (machine, in) -> in[1];
      case ADD -> integer(IntegerOperator.ADD, scalar);
      case SUB -> integer(IntegerOperator.SUB, scalar);
      case AND -> integer(IntegerOperator.AND, scalar);
      case OR -> integer(IntegerOperator.OR, scalar);
      case XOR -> integer(IntegerOperator.XOR, scalar);
      case MAX -> integer(IntegerOperator.SMAX, scalar);
      case MIN -> integer(IntegerOperator.SMIN, scalar);
      case UMAX -> integer(IntegerOperator.UMAX, scalar);
      case UMIN -> integer(IntegerOperator.UMIN, scalar);
      case NAND -> unsigned(scalar, (old, operand) -> old.and(operand).not());
      case UINC_WRAP ->
          unsigned(scalar, (old, max) -> old.compareTo(max) >= 0 ? ZERO : old.add(ONE));
      case UDEC_WRAP ->
          unsigned(
              scalar,
              (old, max) -> old.signum() == 0 || old.compareTo(max) > 0 ? max : old.subtract(ONE));
      case USUB_COND ->
          unsigned(
              scalar, (old, operand) -> old.compareTo(operand) >= 0 ? old.subtract(operand) : old);
      case USUB_SAT ->
          Lanes.total(
              scalar,
              new IntegerFunctions.Unbounded(IntegerOperator.SUB, false, width).saturated());
      case FADD -> floating("fadd", scalar);
      case FSUB -> floating("fsub", scalar);
      case FMAX -> floating("maxnum", scalar);
      case FMIN -> floating("minnum", scalar);
      case FMAXIMUM -> floating("maximum", scalar);
      case FMINIMUM -> floating("minimum", scalar);
    };
  }

  public static Computation integer(IntegerOperator operator, ValueLayout scalar) {
    return new IntegerArithmetic(operator, scalar.width(), 0);
  }

  public static Computation floating(String name, ValueLayout scalar) {
    return Lanes.total(scalar, FloatFunctions.named(name, Floats.typeOf(scalar)));
  }

  private static Computation unsigned(ValueLayout scalar, BinaryOperator<BigInteger> function) {
    int width = scalar.width();
    Computation defined =
        (machine, in) ->
            Numbers.of(
                function.apply(Numbers.unsigned(in[0], width), Numbers.unsigned(in[1], width)),
                width);
    return Lanes.total(scalar, defined);
  }
}

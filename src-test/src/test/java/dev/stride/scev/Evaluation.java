package dev.stride.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.algebra.NoWrapFlags;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.Value;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Evaluates expressions by the book, and holds each node that it reads to its ranges and flags. */
final class Evaluation {
  /** What a frozen poison is taken to be. */
  private static final BigInteger ARBITRARY = BigInteger.valueOf(0x5555_5555_5555_5555L);

  /** The latest value of each, unsigned; none for poison. */
  final Map<Value, BigInteger> values = new HashMap<>();

  final Map<NestedLoop, Integer> iterations = new HashMap<>();
  private final SCEVFactory algebra;
  private final BiConsumer<String, SCEV> complaints;
  private final Function<Value, BigInteger> constants;

  Evaluation(
      SCEVFactory algebra,
      Function<Value, BigInteger> constants,
      BiConsumer<String, SCEV> complaints) {
    this.algebra = algebra;
    this.constants = constants;
    this.complaints = complaints;
  }

  /** Unsigned; null for poison or a division by zero. */
  BigInteger of(SCEV expression) {
    BigInteger number = compute(expression);
    if (number == null) {
      return null;
    }
    number = IntegerOperator.wrap(number, expression.width());
    if (!algebra.ranges().of(expression).contains(number)) {
      complaints.accept("the range leaves out " + number, expression);
    } else if (number.signum() != 0
        && number.getLowestSetBit() < algebra.ranges().trailingZeros(expression)) {
      complaints.accept("too many trailing zeros for " + number, expression);
    }
    return number;
  }

  private BigInteger compute(SCEV expression) {
    return switch (expression.kind()) {
      case CONSTANT -> expression.number();
      case UNKNOWN ->
          expression.value().constantValue() != null
              ? constants.apply(expression.value())
              : values.get(expression.value());
      case FREEZE -> Objects.requireNonNullElse(of(expression.operand(0)), ARBITRARY);
      case ADD_REC -> recurrence(expression);
      case SELECT -> {
        BigInteger truth = of(expression.operand(0));
        yield truth == null
            ? null
            : (truth.signum() == 0) == expression.isNegated() ? of(expression.operand(1)) : ZERO;
      }
      default -> operation(expression);
    };
  }

  private BigInteger operation(SCEV expression) {
    List<BigInteger> numbers = new ArrayList<>();
    for (SCEV operand : expression.operands()) {
      BigInteger number = of(operand);
      if (number == null || (number.signum() == 0 && expression.is(Kind.UMIN_SEQ))) {
        return number;
      }
      numbers.add(
          expression.kind().isSigned() ? IntegerOperator.signed(number, operand.width()) : number);
    }
    return switch (expression.kind()) {
      case ADD -> arithmetic(expression, numbers, BigInteger::add);
      case MUL -> arithmetic(expression, numbers, BigInteger::multiply);
      case UDIV -> numbers.get(1).signum() == 0 ? null : numbers.get(0).divide(numbers.get(1));
      default -> expression.kind().isMax() ? Collections.max(numbers) : Collections.min(numbers);
    };
  }

  private BigInteger arithmetic(
      SCEV expression, List<BigInteger> numbers, BinaryOperator<BigInteger> operator) {
    checkFlags(
        expression,
        signed ->
            numbers.stream()
                .map(number -> read(number, expression, signed))
                .reduce(operator)
                .orElseThrow());
    return numbers.stream().reduce(operator).orElseThrow();
  }

  private static BigInteger read(BigInteger bits, SCEV expression, boolean signed) {
    return signed ? IntegerOperator.signed(bits, expression.width()) : bits;
  }

  private void checkFlags(SCEV expression, Function<Boolean, BigInteger> exact) {
    for (boolean signed : List.of(false, true)) {
      if (algebra.noWrap().has(expression, NoWrapFlags.of(signed))
          && !Interval.of(exact.apply(signed)).fits(expression.width(), signed)) {
        complaints.accept((signed ? "nsw" : "nuw") + " is broken", expression);
      }
    }
  }

  private BigInteger recurrence(SCEV recurrence) {
    int iteration = iterations.get(recurrence.loop());
    List<BigInteger> numbers = new ArrayList<>();
    BigInteger total = ZERO;
    BigInteger weight = ONE;
    for (int index = 0; index <= Math.min(iteration, recurrence.operands().size() - 1); index++) {
      numbers.add(of(recurrence.operand(index)));
      if (numbers.get(index) == null) {
        return null;
      }
      total = total.add(weight.multiply(numbers.get(index)));
      weight =
          weight
              .multiply(BigInteger.valueOf(iteration - index))
              .divide(BigInteger.valueOf(index + 1));
    }
    if (recurrence.isAffine() && iteration > 0) {
      Function<Boolean, BigInteger> travel =
          signed ->
              read(numbers.get(1), recurrence, signed).multiply(BigInteger.valueOf(iteration));
      checkFlags(
          recurrence, signed -> read(numbers.get(0), recurrence, signed).add(travel.apply(signed)));
      if (algebra.noWrap().has(recurrence, NoWrapFlags.NW)
          && travel.apply(true).abs().bitLength() > recurrence.width()) {
        complaints.accept("nw is broken", recurrence);
      }
    }
    return total;
  }
}

package dev.stride.core.dialect.affine;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.machine.Assembler;
import dev.stride.core.machine.Bits;
import dev.stride.core.machine.Machine;
import dev.stride.core.machine.Nondeterminism;
import dev.stride.core.machine.Numbers;
import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.StopException;
import java.util.ArrayList;
import java.util.List;

/**
 * Evaluates affine maps at run time. A divisor of 0 is undefined behaviour, and a negative divisor
 * gives poison.
 */
final class AffineEvaluation {
  private final AffineMap map;
  private final RuntimeValue[] inputs;
  private final Machine machine;
  private final int width;
  private boolean poisoned;

  private AffineEvaluation(AffineMap map, RuntimeValue[] inputs, Machine machine, int width) {
    this.width = width;
    this.map = map;
    this.inputs = inputs;
    this.machine = machine;
  }

  /** Emits the step that evaluates a map, and returns a temporary for each result. */
  static List<Value> emit(Operation op, AffineValueMap valueMap, Assembler code) {
    List<AffineExpression> expressions = valueMap.map().results();
    List<Value> results =
        expressions.stream().map(each -> RegionSemantics.temporary(op, IndexType.INDEX)).toList();
    int width = code.linker().layout(IndexType.INDEX).width();
    code.perform(
        results,
        valueMap.operands(),
        (frame, inputs) -> {
          List<RuntimeValue> values = new ArrayList<>(expressions.size());
          for (AffineExpression expression : expressions) {
            frame.machine().meter().spend(expression.size() / 4);
            AffineEvaluation evaluation =
                new AffineEvaluation(valueMap.map(), inputs, frame.machine(), width);
            long value = evaluation.evaluate(expression);
            values.add(evaluation.poisoned ? RuntimeValue.POISON : new Bits(value));
          }
          return values;
        });
    return results;
  }

  private long evaluate(AffineExpression expression) {
    if (expression instanceof AffineExpression.Literal literal) {
      return wrapped(literal.value(), false);
    } else if (expression instanceof AffineExpression.Binary binary) {
      long left = evaluate(binary.left());
      boolean wasPoisoned = poisoned;
      poisoned = false;
      long right = evaluate(binary.right());
      if (binary.operator().divides()) {
        requireDivisor(poisoned ? RuntimeValue.POISON : new Bits(right));
      }
      poisoned |= wasPoisoned;
      return evaluate(binary.operator(), left, right);
    } else if (inputs[map.positionOf(expression)] instanceof Bits input) {
      return input.value();
    }
    poisoned = true;
    return 0;
  }

  private long evaluate(AffineExpression.Operator operator, long left, long right) {
    if (operator.divides() && right < 0) {
      poisoned = true;
      return 0;
    }
    return switch (operator) {
      case ADD -> wrapped(left + right, ((left ^ (left + right)) & (right ^ (left + right))) < 0);
      case MULTIPLY ->
          wrapped(
              left * right, Math.multiplyHigh(left, right) != (left * right) >> (Long.SIZE - 1));
      case FLOOR_DIVIDE -> Math.floorDiv(left, right);
      case CEILING_DIVIDE -> Math.floorDiv(left, right) + (left % right == 0 ? 0 : 1);
      case MODULO -> Math.floorMod(left, right);
    };
  }

  /** Returns a divisor. Zero or poison is undefined behaviour, since the lowered code divides. */
  static long requireDivisor(RuntimeValue divisor) {
    long number = Numbers.requireLong(divisor, "the divisor");
    if (number == 0) {
      throw StopException.undefined("division by zero");
    }
    return number;
  }

  private long wrapped(long result, boolean overflowed) {
    if (overflowed || Bits.wrap(result, width) != result) {
      machine.use(Nondeterminism.OVERFLOW);
    }
    return Bits.wrap(result, width);
  }
}

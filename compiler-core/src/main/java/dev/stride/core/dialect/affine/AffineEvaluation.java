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
 * Computes the results of affine maps. A divisor of 0 is undefined, and a negative one gives
 * poison.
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

  /** Emits the step that applies a map, and gives a value for each result. */
  static List<Value> emit(Operation op, AffineValueMap applied, Assembler code) {
    List<AffineExpression> expressions = applied.map().results();
    List<Value> results =
        expressions.stream().map(each -> RegionSemantics.temporary(op, IndexType.INDEX)).toList();
    int width = code.linker().form(IndexType.INDEX).width();
    code.perform(
        results,
        applied.operands(),
        (frame, inputs) -> {
          List<RuntimeValue> values = new ArrayList<>(expressions.size());
          for (AffineExpression expression : expressions) {
            frame.machine().meter().spend(expression.size() / 4);
            AffineEvaluation evaluation =
                new AffineEvaluation(applied.map(), inputs, frame.machine(), width);
            long value = evaluation.of(expression);
            values.add(evaluation.poisoned ? RuntimeValue.POISON : new Bits(value));
          }
          return values;
        });
    return results;
  }

  private long of(AffineExpression expression) {
    if (expression instanceof AffineExpression.Literal literal) {
      return wrapped(literal.value(), false);
    } else if (expression instanceof AffineExpression.Binary binary) {
      long left = of(binary.left());
      boolean wasPoisoned = poisoned;
      poisoned = false;
      long right = of(binary.right());
      if (binary.operator().divides()) {
        requireDivisor(poisoned ? RuntimeValue.POISON : new Bits(right));
      }
      poisoned |= wasPoisoned;
      return of(binary.operator(), left, right);
    } else if (inputs[map.positionOf(expression)] instanceof Bits input) {
      return input.value();
    }
    poisoned = true;
    return 0;
  }

  private long of(AffineExpression.Operator operator, long left, long right) {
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

  /** The lowered code divides, so it may trap. */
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

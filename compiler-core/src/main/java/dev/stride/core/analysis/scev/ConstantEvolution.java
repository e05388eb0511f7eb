package dev.stride.core.analysis.scev;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import dev.stride.core.analysis.loop.Merge;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates the values of a loop iteration by iteration, if all their inputs are constant. */
final class ConstantEvolution {
  static final int MAX_ITERATIONS = 100;
  private static final int MAX_DEPTH = 32;
  private static final int MAX_STEPS = 20_000;

  private record Key(Value value, int iteration) {}

  private final ValueTable table;
  private final NestedLoop loop;
  private final Map<Key, BigInteger> cache = new HashMap<>();
  private int steps;

  ConstantEvolution(ValueTable table, NestedLoop loop) {
    this.table = table;
    this.loop = loop;
  }

  /** Returns a signed value, or null if unknown. Ask for the iterations in order, from 0. */
  @Nullable BigInteger valueIn(Value value, int iteration) {
    return evaluate(value, iteration, MAX_DEPTH);
  }

  private @Nullable BigInteger evaluate(Value value, int iteration, int depth) {
    table.ir.budget().tick();
    if (!(value.type() instanceof IntegralType) || !table.isSCEVable(value)) {
      return null;
    } else if (table.of(value).isConstant()) {
      return table.of(value).number();
    }
    Key key = new Key(value, iteration);
    BigInteger number = cache.get(key);
    if (number == null && depth > 0 && table.get(value).loop == loop && steps++ < MAX_STEPS) {
      number = compute((LocalValue) value, iteration, depth - 1);
      if (number != null) {
        number = IntegerOperator.signed(number, table.get(value).width);
        cache.put(key, number);
      }
    }
    return number;
  }

  private @Nullable BigInteger compute(LocalValue value, int iteration, int depth) {
    Formula formula = Formula.of(value);
    Merge merge = formula == null ? table.merges.of(value) : null;
    if (merge instanceof Merge.Carried carried) {
      return iteration == 0
          ? evaluate(carried.initial(), 0, depth)
          : evaluate(carried.next(), iteration - 1, depth);
    } else if (merge instanceof Merge.Passed passed) {
      return evaluate(passed.value(), iteration, depth);
    }
    Formula rule = merge instanceof Merge.Either either ? either.selection() : formula;
    if (rule instanceof Formula.Select select) {
      BigInteger condition = evaluate(select.condition(), iteration, depth);
      return condition == null
          ? null
          : evaluate(
              condition.signum() != 0 ? select.whenTrue() : select.whenFalse(), iteration, depth);
    }
    List<BigInteger> inputs = new ArrayList<>(2);
    for (Value input : rule == null ? List.<Value>of() : rule.inputs()) {
      BigInteger number = evaluate(input, iteration, depth);
      if (number == null) {
        return null;
      }
      inputs.add(number);
    }
    return (rule == null || inputs.isEmpty())
        ? null
        : apply(rule, inputs, table.widthOf(rule.inputs().get(0).type()));
  }

  private static @Nullable BigInteger apply(Formula formula, List<BigInteger> inputs, int width) {
    if (formula instanceof Formula.Binary binary) {
      return binary.operator().apply(inputs.get(0), inputs.get(1), width);
    } else if (formula instanceof Formula.Comparison comparison) {
      IntegerType type = IntegerType.of(width);
      IntegerAttribute left = IntegerAttribute.of(type, inputs.get(0));
      IntegerAttribute right = IntegerAttribute.of(type, inputs.get(1));
      return comparison.predicate().holds(left, right) ? ONE : ZERO;
    }
    return formula instanceof Formula.Resize resize
        ? (resize.signed() ? inputs.get(0) : IntegerOperator.unsigned(inputs.get(0), width))
        : null;
  }
}

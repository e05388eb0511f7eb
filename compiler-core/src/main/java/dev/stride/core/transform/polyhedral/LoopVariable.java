package dev.stride.core.transform.polyhedral;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Symbol;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The variable by which a listing shows a generated loop. Its value is {@code step} times the
 * loop's counter, plus {@code offset}, which depends only on outer counters and parameters.
 */
record LoopVariable(String name, BigInteger step, Polynomial offset) {
  static LoopVariable ofCounter(int depth) {
    return new LoopVariable("c" + depth, BigInteger.ONE, Polynomial.ZERO);
  }

  /** Returns the variable with a given value, or null unless the counter at a depth drives that. */
  static @Nullable LoopVariable of(String name, Polynomial value, int depth) {
    Polynomial step = value.cofactorOf(new Symbol.Counter(depth));
    Polynomial offset = value.minus(step.times(QuasiAffine.counter(depth)));
    return step.isConstant() && !step.isZero() && deepestCounter(offset) < depth
        ? new LoopVariable(name, step.constant(), offset)
        : null;
  }

  /** Returns the depth of the innermost counter in a polynomial, or -1. */
  static int deepestCounter(Polynomial number) {
    return QuasiAffine.symbols(number)
        .mapToInt(
            symbol ->
                symbol instanceof Symbol.Counter counter
                    ? counter.depth()
                    : symbol.operands().stream()
                        .mapToInt(LoopVariable::deepestCounter)
                        .max()
                        .orElse(-1))
        .max()
        .orElse(-1);
  }

  /** Returns its value where the counter has the given one. */
  Polynomial at(Polynomial counter) {
    return only(counter) instanceof Symbol.MinMax bound
        ? each(bound, this::at)
        : counter.times(step).plus(offset);
  }

  /** Returns a bound that it passes just when the counter passes the given one. */
  Polynomial limit(Polynomial last) {
    Variable symbol = only(last);
    if (symbol instanceof Polynomial.Floor floor && floor.divisor().equals(step.abs())) {
      return floor.dividend().times(step.signum()).plus(offset);
    }
    return symbol instanceof Symbol.MinMax bound ? each(bound, this::limit) : at(last);
  }

  private Polynomial each(Symbol.MinMax bound, UnaryOperator<Polynomial> change) {
    return QuasiAffine.minMax(
        bound.isMax() == (step.signum() > 0), Lists.map(bound.operands(), change));
  }

  private static @Nullable Variable only(Polynomial number) {
    return QuasiAffine.symbols(number)
        .filter(each -> each.toPolynomial().equals(number))
        .findFirst()
        .orElse(null);
  }

  /** Rewrites a polynomial over counters as one in which each stands for its loop's variable. */
  static Polynomial rewrite(Polynomial number, List<LoopVariable> variables) {
    Polynomial result = number;
    // An offset brings in outer counters, so those are replaced after it.
    for (int depth = variables.size() - 1; depth >= 0; depth--) {
      LoopVariable variable = variables.get(depth);
      result = variable.replace(result, depth, QuasiAffine.counter(depth).minus(variable.offset));
    }
    return result;
  }

  /** Replaces a counter, given {@code scaled}, which is {@code step} times that counter. */
  private Polynomial replace(Polynomial number, int depth, Polynomial scaled) {
    Symbol.Counter counter = new Symbol.Counter(depth);
    UnaryOperator<Polynomial> inner = part -> replace(part, depth, scaled);
    Polynomial factor = number.cofactorOf(counter);
    boolean divides = factor.isConstant() && factor.constant().mod(step.abs()).signum() == 0;
    Polynomial rest = divides ? number.minus(factor.times(counter.toPolynomial())) : number;
    return rest.substitute(
            key -> {
              if (key.equals(counter)) {
                return QuasiAffine.floor(scaled.times(step.signum()), step.abs());
              } else if (key instanceof Polynomial.Floor floor) {
                return QuasiAffine.floor(inner.apply(floor.dividend()), floor.divisor());
              } else if (key instanceof Symbol.MinMax bound) {
                return QuasiAffine.minMax(bound.isMax(), Lists.map(bound.operands(), inner));
              } else if (key instanceof Symbol.Select select) {
                return QuasiAffine.select(
                    select.condition().map(inner),
                    inner.apply(select.whenTrue()),
                    inner.apply(select.whenFalse()));
              }
              return Polynomial.variable(key);
            })
        .plus(divides ? scaled.times(factor.constant().divide(step)) : Polynomial.ZERO);
  }
}

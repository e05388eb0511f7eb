package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Builds and inspects quasi-affine polynomials: those with floors, minima, maxima and selects. */
public final class QuasiAffine {
  private QuasiAffine() {}

  public static Polynomial counter(int depth) {
    return new Symbol.Counter(depth).toPolynomial();
  }

  public static Stream<Variable> symbols(Polynomial number) {
    return number.variables().map(Variable.class::cast);
  }

  /** Returns the parameters that a polynomial mentions at any depth, with repetitions. */
  public static Stream<Symbol.Parameter> parameters(Polynomial number) {
    return symbols(number)
        .flatMap(
            symbol ->
                symbol instanceof Symbol.Parameter parameter
                    ? Stream.of(parameter)
                    : symbol.operands().stream().flatMap(QuasiAffine::parameters));
  }

  /** Returns true if a variable is a loop counter, or is computed from one. */
  public static boolean varies(Variable variable) {
    return variable instanceof Symbol.Counter
        || Lists.any(variable.operands(), QuasiAffine::varies);
  }

  public static boolean varies(Polynomial number) {
    return number.hasVariable(key -> varies((Variable) key));
  }

  public static boolean varies(Map<Object, Integer> monomial) {
    for (Object key : monomial.keySet()) {
      if (varies((Variable) key)) {
        return true;
      }
    }
    return false;
  }

  public static boolean mentions(Polynomial number, Variable wanted) {
    return number.hasVariable(
        key ->
            key.equals(wanted)
                || Lists.any(((Variable) key).operands(), part -> mentions(part, wanted)));
  }

  /** Returns true if only constants multiply the variables that depend on a counter. */
  public static boolean isAffine(Polynomial number) {
    for (Map<Object, Integer> monomial : number.monomials().keySet()) {
      if (Polynomial.degreeOf(monomial) > 1 && varies(monomial)) {
        return false;
      }
    }
    return !number.hasVariable(
        key -> !Lists.all(((Variable) key).operands(), QuasiAffine::isAffine));
  }

  /** Returns the number of variables that a polynomial has when it is written out in full. */
  public static long weight(Polynomial number) {
    long weight = 1;
    for (Map<Object, Integer> monomial : number.monomials().keySet()) {
      for (Map.Entry<Object, Integer> factor : monomial.entrySet()) {
        long inner = 0;
        for (Polynomial operand : ((Variable) factor.getKey()).operands()) {
          inner += weight(operand);
        }
        weight += factor.getValue() * (1 + inner);
      }
    }
    return weight;
  }

  /** Multiplies, but keeps a sum of parameters whole, since it may be the size of a dimension. */
  public static Polynomial product(Polynomial left, Polynomial right) {
    return (left.isConstant() || right.isConstant())
        ? left.times(right)
        : asFactor(left).times(asFactor(right));
  }

  private static Polynomial asFactor(Polynomial number) {
    if (number.monomials().size() == 1 || varies(number)) {
      return number;
    }
    BigInteger content = number.content();
    return new Symbol.Group(number.dividedBy(content)).toPolynomial().times(content);
  }

  public static Polynomial withoutGroups(Polynomial number) {
    return number.substitute(
        key ->
            key instanceof Symbol.Group group
                ? withoutGroups(group.content())
                : Polynomial.variable(key));
  }

  /** Divides by a positive integer, and rounds down. */
  public static Polynomial floor(Polynomial dividend, BigInteger divisor) {
    if (divisor.equals(BigInteger.ONE)) {
      return dividend;
    } else if (dividend
        .filter((monomial, factor) -> factor.mod(divisor).signum() != 0)
        .isConstant()) {
      return dividend.minus(Polynomial.of(dividend.constant().mod(divisor))).dividedBy(divisor);
    }
    return new Polynomial.Floor(dividend, divisor).toPolynomial();
  }

  public static Polynomial modulo(Polynomial dividend, BigInteger divisor) {
    return dividend.minus(floor(dividend, divisor).times(divisor));
  }

  /** Returns the maximum or minimum. Of operands that differ by a constant, it keeps only one. */
  public static Polynomial minMax(boolean isMax, List<Polynomial> operands) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    Map<Polynomial, Polynomial> best = new LinkedHashMap<>();
    for (Polynomial operand : operands) {
      best.merge(
          operand.minus(Polynomial.of(operand.constant())),
          operand,
          (first, second) ->
              (first.constant().compareTo(second.constant()) > 0) == isMax ? first : second);
    }
    List<Polynomial> kept = List.copyOf(best.values());
    return kept.size() == 1 ? kept.get(0) : new Symbol.MinMax(isMax, kept).toPolynomial();
  }

  public static Polynomial select(Constraint condition, Polynomial whenTrue, Polynomial whenFalse) {
    if (condition.equals(Constraint.of(true)) || whenTrue.equals(whenFalse)) {
      return whenTrue;
    }
    return condition.equals(Constraint.of(false))
        ? whenFalse
        : new Symbol.Select(condition, whenTrue, whenFalse).toPolynomial();
  }

  /** Replaces each counter by the polynomial that {@code counters} gives for its depth. */
  public static Polynomial withCounters(Polynomial number, IntFunction<Polynomial> counters) {
    return number.substitute(key -> withCounters((Variable) key, counters));
  }

  private static Polynomial withCounters(Variable symbol, IntFunction<Polynomial> counters) {
    UnaryOperator<Polynomial> change = part -> withCounters(part, counters);
    if (symbol instanceof Symbol.Counter counter) {
      return counters.apply(counter.depth());
    } else if (symbol instanceof Polynomial.Floor floor) {
      return floor(change.apply(floor.dividend()), floor.divisor());
    } else if (symbol instanceof Symbol.MinMax minMax) {
      return minMax(minMax.isMax(), Lists.map(minMax.operands(), change));
    } else if (symbol instanceof Symbol.Select select) {
      return select(
          select.condition().map(change),
          change.apply(select.whenTrue()),
          change.apply(select.whenFalse()));
    }
    return symbol.toPolynomial();
  }
}

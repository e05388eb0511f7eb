package dev.stride.core.analysis.array;

import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.algebra.Expression.Kind;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the sizes of an array's inner dimensions from the steps of an access function. Neither
 * way looks at a type.
 */
final class Delinearization {
  private Delinearization() {}

  /**
   * From the symbolic factors of the steps; empty if there are none, or they do not divide each
   * other.
   */
  static List<Expression> parametric(Expression function, Algebra algebra) {
    Set<Expression> found = new LinkedHashSet<>();
    collect(function, false, found, algebra);
    List<Expression> terms =
        found.stream()
            .sorted(
                Comparator.<Expression>comparingInt(
                        term -> term.is(Kind.PRODUCT) ? -term.operands().size() : -1)
                    .thenComparing(Algebra.operandOrder()))
            .toList();
    Deque<Expression> sizes = new ArrayDeque<>();
    while (!terms.isEmpty()) {
      Expression size = terms.get(terms.size() - 1);
      List<SCEVDivision> divisions =
          terms.stream().map(term -> SCEVDivision.of(term, size, algebra)).toList();
      if (!divisions.stream().allMatch(SCEVDivision::isExact)) {
        return List.of();
      }
      sizes.addFirst(size);
      terms =
          divisions.stream()
              .map(SCEVDivision::quotient)
              .filter(term -> !term.isConstant())
              .toList();
    }
    return List.copyOf(sizes);
  }

  private static void collect(
      Expression expression, boolean isInStep, Set<Expression> terms, Algebra algebra) {
    List<Expression> factors =
        expression.is(Kind.PRODUCT) ? expression.operands() : List.of(expression);
    List<Expression> symbols =
        factors.stream().filter(factor -> !factor.isConstant() && !hasRecurrence(factor)).toList();
    boolean scalesRecurrence = expression.is(Kind.PRODUCT) && hasRecurrence(expression);
    if (!symbols.isEmpty() && !expression.is(Kind.SUM) && (isInStep || scalesRecurrence)) {
      terms.add(algebra.product(symbols));
    }
    for (int index = 0;
        (expression.is(Kind.SUM) || hasRecurrence(expression))
            && index < expression.operands().size();
        index++) {
      collect(
          expression.operand(index),
          (isInStep && expression.is(Kind.SUM)) || (expression.is(Kind.RECURRENCE) && index > 0),
          terms,
          algebra);
    }
  }

  private static boolean hasRecurrence(Expression expression) {
    return expression.has(part -> part.is(Kind.RECURRENCE));
  }

  /**
   * From constant steps around a constant start, in elements. The smallest step is a stride within
   * the innermost dimension, not a size.
   *
   * @return null if they are not such, or do not divide each other
   */
  static @Nullable List<Expression> fixed(Expression function, Algebra algebra) {
    TreeSet<BigInteger> steps = new TreeSet<>();
    Expression rest = function;
    for (; rest.isAffine() && rest.step().isConstant(); rest = rest.start()) {
      steps.add(rest.step().number().abs());
    }
    if (steps.pollFirst() == null || !rest.isConstant()) {
      return null;
    }
    Deque<Expression> sizes = new ArrayDeque<>();
    BigInteger inner = BigInteger.ONE;
    for (BigInteger step : steps) {
      if (step.mod(inner).signum() != 0) {
        return null;
      }
      sizes.addFirst(algebra.constant(function.width(), step.divide(inner)));
      inner = step;
    }
    return List.copyOf(sizes);
  }
}

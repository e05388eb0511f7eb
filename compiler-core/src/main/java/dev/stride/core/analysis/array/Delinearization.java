package dev.stride.core.analysis.array;

import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.SCEVFactory;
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
  static List<SCEV> parametric(SCEV function, SCEVFactory algebra) {
    Set<SCEV> found = new LinkedHashSet<>();
    collect(function, false, found, algebra);
    Comparator<SCEV> longestFirst =
        Comparator.comparingInt(term -> term.is(Kind.PRODUCT) ? -term.operands().size() : -1);
    List<SCEV> terms =
        found.stream().sorted(longestFirst.thenComparing(SCEVFactory.operandOrder())).toList();
    Deque<SCEV> sizes = new ArrayDeque<>();
    while (!terms.isEmpty()) {
      SCEV size = terms.get(terms.size() - 1);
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
      SCEV expression, boolean isInStep, Set<SCEV> terms, SCEVFactory algebra) {
    List<SCEV> factors = expression.is(Kind.PRODUCT) ? expression.operands() : List.of(expression);
    List<SCEV> symbols =
        factors.stream().filter(factor -> !factor.isConstant() && !hasRecurrence(factor)).toList();
    boolean scalesRecurrence = expression.is(Kind.PRODUCT) && hasRecurrence(expression);
    if (!symbols.isEmpty() && !expression.is(Kind.SUM) && (isInStep || scalesRecurrence)) {
      terms.add(algebra.product(symbols));
    }
    boolean descends = expression.is(Kind.SUM) || hasRecurrence(expression);
    for (int index = 0; descends && index < expression.operands().size(); index++) {
      boolean isStep =
          expression.is(Kind.SUM) ? isInStep : expression.is(Kind.ADD_REC) && index > 0;
      collect(expression.operand(index), isStep, terms, algebra);
    }
  }

  private static boolean hasRecurrence(SCEV expression) {
    return expression.has(part -> part.is(Kind.ADD_REC));
  }

  /**
   * From constant steps around a constant start, in elements. The smallest step is a stride within
   * the innermost dimension, not a size.
   *
   * @return null if they are not such, or do not divide each other
   */
  static @Nullable List<SCEV> fixed(SCEV function, SCEVFactory algebra) {
    TreeSet<BigInteger> steps = new TreeSet<>();
    SCEV rest = function;
    for (; rest.isAffine() && rest.step().isConstant(); rest = rest.start()) {
      steps.add(rest.step().number().abs());
    }
    if (steps.pollFirst() == null || !rest.isConstant()) {
      return null;
    }
    Deque<SCEV> sizes = new ArrayDeque<>();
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

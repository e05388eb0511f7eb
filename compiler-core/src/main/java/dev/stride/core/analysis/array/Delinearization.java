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
 * Guesses the sizes of an array's inner dimensions from the steps of an access function, like
 * LLVM's {@code findArrayDimensions}. It does not look at types.
 */
final class Delinearization {
  private Delinearization() {}

  /** Returns the sizes that symbolic steps suggest; none unless those divide each other. */
  static List<SCEV> parametric(SCEV function, SCEVFactory factory) {
    Set<SCEV> found = new LinkedHashSet<>();
    collect(function, false, found, factory);
    Comparator<SCEV> longestFirst =
        Comparator.comparingInt(term -> term.is(Kind.MUL) ? -term.operands().size() : -1);
    List<SCEV> terms =
        found.stream().sorted(longestFirst.thenComparing(SCEVFactory.complexityOrder())).toList();
    Deque<SCEV> sizes = new ArrayDeque<>();
    while (!terms.isEmpty()) {
      SCEV size = terms.get(terms.size() - 1);
      List<SCEVDivision> divisions =
          terms.stream().map(term -> SCEVDivision.of(term, size, factory)).toList();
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

  private static void collect(SCEV expr, boolean isInStep, Set<SCEV> terms, SCEVFactory factory) {
    List<SCEV> factors = expr.is(Kind.MUL) ? expr.operands() : List.of(expr);
    List<SCEV> symbols =
        factors.stream().filter(factor -> !factor.isConstant() && !hasAddRec(factor)).toList();
    boolean scalesAddRec = expr.is(Kind.MUL) && hasAddRec(expr);
    if (!symbols.isEmpty() && !expr.is(Kind.ADD) && (isInStep || scalesAddRec)) {
      terms.add(factory.mulExpr(symbols));
    }
    boolean descends = expr.is(Kind.ADD) || hasAddRec(expr);
    for (int index = 0; descends && index < expr.operands().size(); index++) {
      boolean isStep = expr.is(Kind.ADD) ? isInStep : expr.is(Kind.ADD_REC) && index > 0;
      collect(expr.operand(index), isStep, terms, factory);
    }
  }

  private static boolean hasAddRec(SCEV expr) {
    return expr.contains(part -> part.is(Kind.ADD_REC));
  }

  /**
   * Returns the sizes that constant steps from a constant start suggest, or null unless they divide
   * each other. The smallest step is a stride within the innermost dimension, not a size.
   */
  static @Nullable List<SCEV> fixed(SCEV function, SCEVFactory factory) {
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
      sizes.addFirst(factory.constant(function.width(), step.divide(inner)));
      inner = step;
    }
    return List.copyOf(sizes);
  }
}

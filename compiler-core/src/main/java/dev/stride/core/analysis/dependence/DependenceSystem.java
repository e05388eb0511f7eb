package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of executions of two accesses that touch the same byte within one iteration of their
 * first few common loops, as an integer set. What it cannot express it leaves out, so it is a
 * superset.
 */
final class DependenceSystem {
  /** How many rows a subscript may be away from its own. */
  private static final List<Integer> ROW_SHIFTS = List.of(0, 1, -1, 2, -2);

  /** A variable as one of the two accesses sees it, where they may see different values. */
  private record Private(Object variable, boolean isSource) {}

  private final AccessModel source;
  private final AccessModel target;
  private final List<NestedLoop> fixed;
  private final ScalarEvolution evolution;
  private final WorkLimit steps;
  private final Map<Object, Integer> columns = new LinkedHashMap<>();
  private final Map<Object, @Nullable Interval> intervals = new LinkedHashMap<>();
  private final List<Row> equalities = new ArrayList<>();
  private final List<Row> inequalities = new ArrayList<>();
  private boolean isPlainlyEmpty;

  /** {@code fixed} are the loops whose iteration is the same for both. */
  DependenceSystem(
      AccessModel source,
      AccessModel target,
      List<NestedLoop> fixed,
      ScalarEvolution evolution,
      WorkLimit steps) {
    this.source = source;
    this.target = target;
    this.fixed = fixed;
    this.evolution = evolution;
    this.steps = steps;
    noteIntervals(source, true);
    noteIntervals(target, false);
    List<Polynomial> gaps = new ArrayList<>();
    for (int index = 0; index < source.coordinates.size(); index++) {
      Polynomial first = source.coordinates.get(index);
      Polynomial second = target.coordinates.get(index);
      if (first != null && second != null) {
        gaps.add(seenBy(second, false).minus(seenBy(first, true)));
      }
    }
    isPlainlyEmpty = gaps.stream().anyMatch(this::neverCloses);
    if (!isPlainlyEmpty) {
      addDomains();
      gaps.forEach(this::close);
    }
  }

  /** Whether a cheap test has shown it to be empty. */
  boolean isPlainlyEmpty() {
    return isPlainlyEmpty;
  }

  BasicSet set() {
    return new BasicSet(
        columns.size(), List.of(), List.copyOf(equalities), List.copyOf(inequalities));
  }

  /** The target's iteration of a common loop less the source's. */
  Row distance(NestedLoop loop) {
    Polynomial iteration = Polynomial.variable(new Term.Iteration(loop));
    return row(seenBy(iteration, false).minus(seenBy(iteration, true)));
  }

  private Polynomial seenBy(Polynomial polynomial, boolean isSource) {
    return polynomial.renamed(variable -> keyOf(variable, isSource));
  }

  private Object keyOf(Object variable, boolean isSource) {
    return isShared(variable) ? variable : new Private(variable, isSource);
  }

  private boolean isShared(Object variable) {
    if (variable instanceof Polynomial.Floor floor) {
      return floor.dividend().variables().allMatch(this::isShared);
    }
    NestedLoop home =
        variable instanceof Term.Iteration iteration
            ? iteration.loop()
            : evolution.loopOf(((Term.Reading) variable).expression());
    return home == null
        || fixed.contains(home)
        || !(isInNest(home, source) || isInNest(home, target));
  }

  private static boolean isInNest(NestedLoop loop, AccessModel access) {
    return !access.loops.isEmpty() && access.loops.get(0).contains(loop);
  }

  private void noteIntervals(AccessModel access, boolean isSource) {
    access.variables.forEach(
        (variable, interval) -> {
          Object key = keyOf(variable, isSource);
          Interval other = intervals.get(key);
          if (other == null || interval != null) {
            intervals.put(
                key, (other == null || interval == null) ? interval : interval.clamp(other));
          }
        });
  }

  private void addDomains() {
    intervals.forEach(
        (key, interval) -> {
          Row variable = row(Polynomial.variable(key));
          if (interval != null) {
            inequalities.add(variable.plus(interval.min().negate()));
            inequalities.add(variable.negate().plus(interval.max()));
          }
        });
    source.constraints.forEach(constraint -> inequalities.add(row(seenBy(constraint, true))));
    target.constraints.forEach(constraint -> inequalities.add(row(seenBy(constraint, false))));
  }

  /** A product of variables is one more variable, of which nothing is known. */
  private Row row(Polynomial polynomial) {
    Row row = Row.of(polynomial.constant());
    for (Map.Entry<Map<Object, Integer>, BigInteger> monomial : polynomial.monomials().entrySet()) {
      if (!monomial.getKey().isEmpty()) {
        row = row.plus(freeColumn(monomial.getKey()), monomial.getValue());
      }
    }
    return row;
  }

  private Row freeColumn(Object key) {
    return Row.variable(columns.computeIfAbsent(key, unused -> columns.size()));
  }

  /** The values of the target's coordinate less the source's at which they overlap. */
  private Interval window() {
    return new Interval(
        BigInteger.valueOf(1 - target.extent), BigInteger.valueOf(source.extent - 1));
  }

  /** 0 if a gap is exact, or too small to wrap; otherwise the modulus. */
  private BigInteger modulusOf(Polynomial gap) {
    int width = Math.max(source.wrapWidth, target.wrapWidth);
    Interval values = width == 0 ? null : gap.over(intervals::get);
    boolean mayWrap =
        width > 0
            && (values == null || values.magnitude().add(window().magnitude()).bitLength() > width);
    return mayWrap ? BigInteger.ONE.shiftLeft(width) : BigInteger.ZERO;
  }

  /** The cheap tests: the bounds of the gap, and the common divisor of its coefficients. */
  private boolean neverCloses(Polynomial gap) {
    BigInteger modulus = modulusOf(gap);
    Interval values = modulus.signum() == 0 ? gap.over(intervals::get) : null;
    Interval window = window();
    if (values != null
        && (values.max().compareTo(window.min()) < 0 || values.min().compareTo(window.max()) > 0)) {
      return true;
    }
    BigInteger divisor = gap.minus(Polynomial.of(gap.constant())).content().gcd(modulus);
    return divisor.signum() != 0
        && gap.constant().subtract(window.min()).mod(divisor).compareTo(window.length()) > 0;
  }

  private void close(Polynomial gap) {
    BigInteger modulus = modulusOf(gap);
    BigInteger grain = gap.content();
    if (modulus.signum() == 0 && grain.compareTo(window().magnitude()) > 0) {
      requireZero(gap.dividedBy(grain));
      return;
    }
    Row row = row(gap).plus(freeColumn(gap), modulus);
    inequalities.add(row.plus(window().min().negate()));
    inequalities.add(row.negate().plus(window().max()));
  }

  private void requireZero(Polynomial gap) {
    if (gap.isLinear() || gap.variables().noneMatch(size -> splitsAt(size, gap))) {
      equalities.add(row(gap));
    }
  }

  /**
   * Delinearizes the two together: if the gap is {@code size * rows + columns}, and the columns are
   * always less than the size in magnitude, then both parts must be 0.
   */
  private boolean splitsAt(Object variable, Polynomial gap) {
    Polynomial cofactor = gap.cofactorOf(variable);
    Polynomial within = gap.minus(cofactor.times(Polynomial.variable(variable)));
    if (variable instanceof Private
        || variable instanceof Term.Iteration
        || cofactor.isConstant()
        || !within.isLinear()) {
      return false;
    }
    Polynomial size = Polynomial.variable(variable).times(cofactor.content());
    Polynomial rows = cofactor.dividedBy(cofactor.content());
    // Along a diagonal, the size is the variable plus a constant.
    Map.Entry<Map<Object, Integer>, BigInteger> first =
        rows.monomials().entrySet().stream()
            .filter(each -> !each.getKey().isEmpty())
            .findFirst()
            .orElseThrow();
    BigInteger more =
        within.monomials().getOrDefault(first.getKey(), BigInteger.ZERO).divide(first.getValue());
    return splits(size, rows, within)
        || (more.signum() != 0
            && splits(size.plus(Polynomial.of(more)), rows, within.minus(rows.times(more))));
  }

  private boolean splits(Polynomial size, Polynomial rows, Polynomial within) {
    for (int shift : ROW_SHIFTS) {
      Polynomial shifted = within.plus(size.times(BigInteger.valueOf(shift)));
      if (set().implies(row(size.minus(shifted)).plus(-1), steps)
          && set().implies(row(size.plus(shifted)).plus(-1), steps)) {
        equalities.add(row(shifted));
        requireZero(rows.minus(Polynomial.of(shift)));
        return true;
      }
    }
    return false;
  }
}

package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.alias.UnderlyingObjects;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of executions of two accesses that overlap within one iteration of some outer loops, as
 * an integer set. Constraints that it cannot express are left out, so it is a superset.
 */
final class DependenceSystem {
  /** The numbers of rows by which a column subscript may lie outside its own row. */
  private static final List<Integer> ROW_SHIFTS = List.of(0, 1, -1, 2, -2);

  /** The source's or the target's copy of a variable whose value may differ between the two. */
  private record Copy(Object variable, boolean isSource) {}

  private final AccessModel source;
  private final AccessModel target;
  private final List<NestedLoop> fixed;
  private final ScalarEvolution scev;
  private final WorkLimit steps;
  private final Map<Object, Integer> columns = new LinkedHashMap<>();
  private final Map<Object, @Nullable Interval> intervals = new LinkedHashMap<>();
  private final List<Row> equalities = new ArrayList<>();
  private final List<Row> inequalities = new ArrayList<>();
  private final List<Row> wrapCounts = new ArrayList<>();
  private boolean isTriviallyEmpty;
  private @Nullable Assumption assumption;

  /** Builds the system in which both accesses are in the same iteration of {@code fixed}. */
  DependenceSystem(
      AccessModel source,
      AccessModel target,
      List<NestedLoop> fixed,
      ScalarEvolution scev,
      WorkLimit steps) {
    this.source = source;
    this.target = target;
    this.fixed = fixed;
    this.scev = scev;
    this.steps = steps;
    addIntervals(source, true);
    addIntervals(target, false);
    List<Polynomial> deltas = new ArrayList<>();
    for (int index = 0; index < source.subscripts.size(); index++) {
      deltas.add(
          seenBy(target.subscripts.get(index), false)
              .minus(seenBy(source.subscripts.get(index), true)));
    }
    isTriviallyEmpty = deltas.stream().anyMatch(this::neverOverlaps);
    if (!isTriviallyEmpty) {
      assume(source.assumption);
      assume(target.assumption);
      deltas.forEach(this::noteInexactVariables);
      addDomains();
      deltas.forEach(this::requireOverlap);
    }
  }

  /** Returns true if the bounds test or the GCD test has shown that there is no solution. */
  boolean isTriviallyEmpty() {
    return isTriviallyEmpty;
  }

  BasicSet set() {
    return new BasicSet(
        columns.size(), List.of(), List.copyOf(equalities), List.copyOf(inequalities));
  }

  /** Returns true if a polynomial of the source is at least 0 in all solutions. */
  boolean impliesOfSource(Polynomial polynomial) {
    Row row = row(seenBy(polynomial, true));
    return set().implies(row, steps);
  }

  /** Returns why the solutions in a part of the set may be no dependence, or null. */
  @Nullable Assumption assumptionIn(BasicSet solutions, WorkLimit limit) {
    if (assumption != null || wrapCounts.isEmpty()) {
      return assumption;
    }
    BasicSet unwrapped = solutions;
    for (Row count : wrapCounts) {
      unwrapped = unwrapped.addEquality(count);
    }
    try {
      return unwrapped.isEmpty(limit) ? Assumption.of(Assumption.Kind.MAY_WRAP) : null;
    } catch (WorkLimit.Exhausted exhausted) {
      return Assumption.of(Assumption.Kind.WORK_LIMIT);
    }
  }

  private void assume(@Nullable Assumption another) {
    assumption = assumption == null ? another : assumption;
  }

  private static Object originalOf(Object key) {
    return key instanceof Copy copy ? copy.variable : key;
  }

  private void noteInexactVariables(Polynomial delta) {
    for (Object key : delta.variables().toList()) {
      Object variable = originalOf(key);
      if (source.countsWraps(variable) || target.countsWraps(variable)) {
        wrapCounts.add(row(Polynomial.variable(key)));
      }
      noteIfNotAffine(variable);
    }
  }

  private void noteIfNotAffine(Object variable) {
    if (variable instanceof Polynomial.Floor floor) {
      if (!floor.dividend().isLinear()) {
        assume(Assumption.of(Assumption.Kind.NOT_LINEAR));
      }
      floor.dividend().variables().forEach(this::noteIfNotAffine);
    } else if (variable instanceof Map) {
      assume(Assumption.of(Assumption.Kind.NOT_LINEAR));
    } else if (variable instanceof Term.Expr term
        && term.expression().is(Kind.UDIV)
        && term.expression().operand(1).isConstant()
        && term.expression().operand(0).isAffine()) {
      // The constraints define a quotient by a constant exactly.
      return;
    } else if (variable instanceof Term.Expr || variable instanceof DescriptorField) {
      if (variesInNest(definingLoop(variable))) {
        assume(new Assumption(Assumption.Kind.NOT_AFFINE, variable));
      }
    }
  }

  /** Says which part of a difference with products has kept it from being split. */
  private static Assumption whyNotLinear(Polynomial delta) {
    List<Object> columns =
        delta
            .filter((monomial, unused) -> Polynomial.degreeOf(monomial) == 1)
            .variables()
            .map(DependenceSystem::originalOf)
            .toList();
    Object size =
        delta
            .filter((monomial, unused) -> Polynomial.degreeOf(monomial) > 1)
            .variables()
            .filter(each -> !(each instanceof Copy || each instanceof Term.Iteration))
            .findFirst()
            .orElse(null);
    if (size == null) {
      return Assumption.of(Assumption.Kind.NOT_LINEAR);
    } else if (delta.equals(delta.cofactorOf(size).times(Polynomial.variable(size)))) {
      return new Assumption(Assumption.Kind.ZERO_STRIDE, size);
    }
    Object innermost =
        columns.stream()
            .filter(Term.Iteration.class::isInstance)
            .max(
                Comparator.comparingInt(each -> NestedLoop.depthOf(((Term.Iteration) each).loop())))
            .orElse(null);
    return new Assumption(Assumption.Kind.LEAVES_ROW, innermost);
  }

  /** Returns the target's iteration of a common loop minus the source's. */
  Row distance(NestedLoop loop) {
    Polynomial iteration = Polynomial.variable(new Term.Iteration(loop));
    return row(seenBy(iteration, false).minus(seenBy(iteration, true)));
  }

  private Polynomial seenBy(Polynomial polynomial, boolean isSource) {
    return polynomial.renamed(variable -> keyOf(variable, isSource));
  }

  private Object keyOf(Object variable, boolean isSource) {
    return isShared(variable) ? variable : new Copy(variable, isSource);
  }

  private boolean isShared(Object variable) {
    if (variable instanceof Polynomial.Floor floor) {
      return floor.dividend().variables().allMatch(this::isShared);
    }
    if (!(variable instanceof Term || variable instanceof DescriptorField)) {
      return false;
    }
    NestedLoop loop = definingLoop(variable);
    return !variesInNest(loop) || fixed.contains(loop);
  }

  private @Nullable NestedLoop definingLoop(Object variable) {
    if (variable instanceof DescriptorField field) {
      Block block = UnderlyingObjects.definingBlock(field.memref());
      return block == null ? null : scev.nest().loopOf(block);
    }
    return variable instanceof Term.Iteration iteration
        ? iteration.loop()
        : scev.loopOf(((Term.Expr) variable).expression());
  }

  private boolean variesInNest(@Nullable NestedLoop loop) {
    return loop != null && (isInNest(loop, source) || isInNest(loop, target));
  }

  private static boolean isInNest(NestedLoop loop, AccessModel access) {
    return !access.loops.isEmpty() && access.loops.get(0).contains(loop);
  }

  private void addIntervals(AccessModel access, boolean isSource) {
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

  /** Converts a polynomial to a row. A product of variables becomes an unconstrained variable. */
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

  /** Returns the values of the target's subscript minus the source's at which the two overlap. */
  private Interval window() {
    return new Interval(
        BigInteger.valueOf(1 - target.extent), BigInteger.valueOf(source.extent - 1));
  }

  /** Returns the modulus at which a difference of subscripts may wrap, or 0 if it cannot. */
  private BigInteger modulusOf(Polynomial delta) {
    int width = Math.max(source.wrapWidth, target.wrapWidth);
    Interval values = width == 0 ? null : delta.range(intervals::get);
    boolean mayWrap =
        width > 0
            && (values == null || values.magnitude().add(window().magnitude()).bitLength() > width);
    return mayWrap ? BigInteger.ONE.shiftLeft(width) : BigInteger.ZERO;
  }

  /** Returns true if the bounds of the difference, or the GCD test, rule out an overlap. */
  private boolean neverOverlaps(Polynomial delta) {
    BigInteger modulus = modulusOf(delta);
    Interval values = modulus.signum() == 0 ? delta.range(intervals::get) : null;
    Interval window = window();
    if (values != null
        && (values.max().compareTo(window.min()) < 0 || values.min().compareTo(window.max()) > 0)) {
      return true;
    }
    BigInteger divisor = delta.minus(Polynomial.of(delta.constant())).content().gcd(modulus);
    return divisor.signum() != 0
        && delta.constant().subtract(window.min()).mod(divisor).compareTo(window.length()) > 0;
  }

  private void requireOverlap(Polynomial delta) {
    BigInteger modulus = modulusOf(delta);
    BigInteger gcd = delta.content();
    if (modulus.signum() == 0 && gcd.compareTo(window().magnitude()) > 0) {
      requireZero(delta.dividedBy(gcd));
      return;
    }
    Row row = row(delta).plus(freeColumn(delta), modulus);
    if (modulus.signum() != 0) {
      wrapCounts.add(freeColumn(delta));
    }
    if (!delta.isLinear()) {
      assume(modulus.signum() == 0 ? whyNotLinear(delta) : Assumption.of(Assumption.Kind.MAY_WRAP));
    }
    inequalities.add(row.plus(window().min().negate()));
    inequalities.add(row.negate().plus(window().max()));
  }

  private void requireZero(Polynomial delta) {
    if (delta.isLinear() || delta.variables().noneMatch(size -> splitsAt(size, delta))) {
      equalities.add(row(delta));
      assume(delta.isLinear() ? null : whyNotLinear(delta));
    }
  }

  /**
   * Delinearizes both accesses together. If the difference is {@code size * rows + columns}, and
   * the columns are always less than the size in magnitude, then both parts must be 0.
   */
  private boolean splitsAt(Object variable, Polynomial delta) {
    Polynomial cofactor = delta.cofactorOf(variable);
    Polynomial columnPart = delta.minus(cofactor.times(Polynomial.variable(variable)));
    if (variable instanceof Copy
        || variable instanceof Term.Iteration
        || cofactor.isConstant()
        || !columnPart.isLinear()) {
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
    BigInteger extra =
        columnPart
            .monomials()
            .getOrDefault(first.getKey(), BigInteger.ZERO)
            .divide(first.getValue());
    return splits(size, rows, columnPart)
        || (extra.signum() != 0
            && splits(size.plus(Polynomial.of(extra)), rows, columnPart.minus(rows.times(extra))));
  }

  private boolean splits(Polynomial size, Polynomial rows, Polynomial columnPart) {
    for (int shift : ROW_SHIFTS) {
      Polynomial shifted = columnPart.plus(size.times(BigInteger.valueOf(shift)));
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

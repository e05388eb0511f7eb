package dev.stride.core.analysis.dependence;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one access goes in each iteration, and what is known of the iterations in which it runs.
 */
final class AccessModel {
  /** Constraints are followed from one variable to the next until there are this many. */
  private static final int MOST_VARIABLES = 40;

  /** The loops around it, from the outermost. */
  final List<NestedLoop> loops;

  /**
   * One offset in bytes, or a subscript for each dimension of a memref. Null constrains nothing.
   */
  final List<@Nullable Polynomial> coordinates = new ArrayList<>();

  /** How far it reaches along a coordinate. */
  final long extent;

  /** If not 0, the coordinates are right only modulo 2 to this. */
  final int wrapWidth;

  /** Polynomials that are at least 0, and linear. */
  final Set<Polynomial> constraints = new LinkedHashSet<>();

  /** Each variable that matters, with its interval. That of an endless iteration is null. */
  final Map<Object, @Nullable Interval> variables = new LinkedHashMap<>();

  private final Facts facts;
  private final SCEVToPolynomial readings;

  AccessModel(LoopAccess access, ScalarEvolution evolution) {
    Block block = access.op().block();
    this.loops = access.loops();
    this.facts = evolution.factsAt(block);
    this.readings = new SCEVToPolynomial(evolution, block);
    ArrayAccess array = access.array();
    if (array == null) {
      AffineValueMap subscripts = requireNonNull(access.subscripts());
      for (AffineExpression result : subscripts.map().results()) {
        coordinates.add(readings.of(result, subscripts));
      }
      this.extent = 1;
      this.wrapWidth = 0;
    } else {
      Polynomial exact = readings.offsetOf(Accesses.address(access.op()), array.base());
      coordinates.add(exact != null ? exact : readings.congruentTo(array.function()));
      this.extent = array.elementSize();
      this.wrapWidth = exact != null ? 0 : array.base().width();
    }
    gather();
    if (array != null && !loops.isEmpty()) {
      boundByObject(array.function(), loops.get(loops.size() - 1), block);
    }
  }

  /**
   * An access that runs in every iteration walks through one object, which is less than half the
   * address space.
   */
  private void boundByObject(SCEV offset, NestedLoop loop, Block block) {
    if (offset.isAffineIn(loop) && offset.step().isConstant() && loop.alwaysPasses(block)) {
      Term iteration = new Term.Iteration(loop);
      BigInteger maxSize = Interval.ofWidth(offset.width(), true).max();
      Interval walk = new Interval(BigInteger.ZERO, maxSize.divide(offset.step().number().abs()));
      Interval counted = variables.get(iteration);
      variables.put(iteration, counted == null ? walk : counted.clamp(walk));
    }
  }

  /** All that matters of it but the constants of its coordinates. */
  List<Object> likeness() {
    List<@Nullable Polynomial> varying = new ArrayList<>();
    coordinates.forEach(
        each -> varying.add(each == null ? null : each.minus(Polynomial.of(each.constant()))));
    return List.of(loops, varying, extent, wrapWidth, constraints, variables);
  }

  /** For each coordinate, how much greater the other's constant is. */
  List<BigInteger> leadOf(AccessModel other) {
    List<BigInteger> leads = new ArrayList<>();
    for (int index = 0; index < coordinates.size(); index++) {
      Polynomial own = coordinates.get(index);
      Polynomial theirs = other.coordinates.get(index);
      leads.add(
          own == null || theirs == null
              ? BigInteger.ZERO
              : theirs.constant().subtract(own.constant()));
    }
    return leads;
  }

  private void gather() {
    loops.forEach(loop -> note(new Term.Iteration(loop)));
    coordinates.stream()
        .filter(Objects::nonNull)
        .flatMap(Polynomial::variables)
        .forEach(this::note);
    List<Polynomial> others = new ArrayList<>(facts.asForms().stream().map(readings::of).toList());
    readings.identities.forEach(zero -> others.addAll(List.of(zero, zero.negate())));
    // A fact matters once it speaks of a variable that does.
    for (int before = -1; before != constraints.size(); ) {
      before = constraints.size();
      others.stream()
          .filter(fact -> fact.variables().anyMatch(variables::containsKey))
          .forEach(this::add);
    }
  }

  private void add(Polynomial constraint) {
    if (constraint.isLinear() && variables.size() < MOST_VARIABLES && constraints.add(constraint)) {
      constraint.variables().forEach(this::note);
    }
  }

  private static BigInteger floorOf(BigInteger dividend, Polynomial.Floor floor) {
    return dividend.subtract(dividend.mod(floor.divisor())).divide(floor.divisor());
  }

  private void note(Object variable) {
    if (variables.containsKey(variable)) {
      return;
    } else if (variable instanceof Polynomial.Floor floor) {
      floor.dividend().variables().forEach(this::note);
      Interval dividends = floor.dividend().over(variables::get);
      variables.put(
          variable,
          dividends == null
              ? null
              : new Interval(floorOf(dividends.min(), floor), floorOf(dividends.max(), floor)));
      Polynomial remainder =
          floor.dividend().minus(Polynomial.variable(floor).times(floor.divisor()));
      add(remainder);
      add(Polynomial.of(floor.divisor().subtract(BigInteger.ONE)).minus(remainder));
      return;
    }
    Term term = (Term) variable;
    variables.put(variable, facts.intervalOf(term));
    if (term instanceof Term.Iteration) {
      constraints.add(Polynomial.variable(term));
    }
    facts.boundsOn(term).forEach(bound -> add(readings.of(bound)));
  }
}

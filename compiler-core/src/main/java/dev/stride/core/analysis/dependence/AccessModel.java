package dev.stride.core.analysis.dependence;

import dev.stride.core.analysis.algebra.Facts;
import dev.stride.core.analysis.algebra.SCEV;
import dev.stride.core.analysis.algebra.Term;
import dev.stride.core.analysis.array.ArrayAccess;
import dev.stride.core.analysis.array.ViewComposition;
import dev.stride.core.analysis.loop.NestedLoop;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Block;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The subscripts of one access, and constraints on the iterations in which it runs. */
final class AccessModel {
  /** No further constraint is added once there are this many variables. */
  private static final int MAX_VARIABLES = 40;

  /** The enclosing loops, outermost first. */
  final List<NestedLoop> loops;

  /** A byte offset, or one subscript for each dimension of a memref. */
  final List<Polynomial> subscripts;

  /** The size of the access in units of a subscript: its bytes, or one element. */
  final long extent;

  /** If this is not 0, the subscripts are only known modulo {@code 2^wrapWidth}. */
  final int wrapWidth;

  /** Linear polynomials that are at least 0 whenever the access runs. */
  final Set<Polynomial> constraints = new LinkedHashSet<>();

  /** The interval of each relevant variable, or null if it is unbounded. */
  final Map<Object, @Nullable Interval> variables = new LinkedHashMap<>();

  /** Why the subscripts stand for more elements than are accessed, or null. */
  final @Nullable Assumption assumption;

  private final Facts facts;
  private final SCEVToPolynomial converter;

  /** Models an access to a memref. The polynomials of {@code bounds} are at least 0. */
  AccessModel(
      LoopAccess access,
      SCEVToPolynomial converter,
      List<Polynomial> subscripts,
      long extent,
      List<Polynomial> bounds,
      @Nullable Assumption assumption) {
    this(access, converter, subscripts, extent, 0, assumption);
    addFacts(bounds);
  }

  private AccessModel(
      LoopAccess access,
      SCEVToPolynomial converter,
      List<Polynomial> subscripts,
      long extent,
      int wrapWidth,
      @Nullable Assumption assumption) {
    this.loops = access.loops();
    this.facts = converter.facts;
    this.converter = converter;
    this.subscripts = subscripts;
    this.extent = extent;
    this.wrapWidth = wrapWidth;
    this.assumption = assumption;
  }

  /** Models an access through a pointer. */
  static AccessModel of(
      LoopAccess access, ArrayAccess array, ScalarEvolution scev, ViewComposition views) {
    Block block = access.op().block();
    SCEVToPolynomial converter = new SCEVToPolynomial(scev, views, block);
    Polynomial exact = converter.offsetOf(access.address(), array.base());
    Polynomial offset = exact != null ? exact : converter.congruentTo(array.function());
    int wrapWidth = exact != null ? 0 : array.base().width();
    AccessModel model =
        new AccessModel(access, converter, List.of(offset), array.elementSize(), wrapWidth, null);
    model.addFacts(List.of());
    if (!model.loops.isEmpty()) {
      model.boundByObject(array.function(), model.loops.get(model.loops.size() - 1), block);
    }
    return model;
  }

  /** Returns true for a variable that counts how often a recurrence has wrapped. */
  boolean countsWraps(Object variable) {
    return converter.wrapCounts.contains(variable);
  }

  /** Bounds the trip count by the size of an object, which is under half the address space. */
  private void boundByObject(SCEV offset, NestedLoop loop, Block block) {
    if (offset.isAffineIn(loop) && offset.step().isConstant() && loop.dominatesLatches(block)) {
      Term iteration = new Term.Iteration(loop);
      BigInteger maxSize = Interval.ofWidth(offset.width(), true).max();
      Interval maxTrips =
          new Interval(BigInteger.ZERO, maxSize.divide(offset.step().number().abs()));
      Interval counted = variables.get(iteration);
      variables.put(iteration, counted == null ? maxTrips : counted.clamp(maxTrips));
    }
  }

  /** Returns a key that is equal for accesses that differ only in their subscripts' constants. */
  List<Object> pattern() {
    List<Polynomial> varying =
        Lists.map(subscripts, each -> each.minus(Polynomial.of(each.constant())));
    return List.of(loops, varying, extent, wrapWidth, constraints, variables, assumption == null);
  }

  /** Returns, for each subscript, the other's constant minus this one's. */
  List<BigInteger> constantDifferences(AccessModel other) {
    List<BigInteger> differences = new ArrayList<>();
    for (int index = 0; index < subscripts.size(); index++) {
      differences.add(
          other.subscripts.get(index).constant().subtract(subscripts.get(index).constant()));
    }
    return differences;
  }

  private void addFacts(List<Polynomial> bounds) {
    loops.forEach(loop -> addVariable(new Term.Iteration(loop)));
    subscripts.stream().flatMap(Polynomial::variables).forEach(this::addVariable);

    List<Polynomial> others = new ArrayList<>(bounds);
    facts.asForms().forEach(form -> others.add(converter.of(form)));
    converter.identities.forEach(zero -> others.addAll(List.of(zero, zero.negate())));
    // A fact is relevant once it mentions a relevant variable.
    for (int before = -1; before != constraints.size(); ) {
      before = constraints.size();
      others.stream()
          .filter(fact -> fact.variables().anyMatch(variables::containsKey))
          .forEach(this::addConstraint);
    }
  }

  private void addConstraint(Polynomial constraint) {
    if (constraint.isLinear() && variables.size() < MAX_VARIABLES && constraints.add(constraint)) {
      constraint.variables().forEach(this::addVariable);
    }
  }

  private static BigInteger floorOf(BigInteger dividend, Polynomial.Floor floor) {
    return dividend.subtract(dividend.mod(floor.divisor())).divide(floor.divisor());
  }

  private void addVariable(Object variable) {
    if (variables.containsKey(variable)) {
      return;
    } else if (variable instanceof Polynomial.Floor floor) {
      floor.dividend().variables().forEach(this::addVariable);
      Interval dividends = floor.dividend().range(variables::get);
      variables.put(
          variable,
          dividends == null
              ? null
              : new Interval(floorOf(dividends.min(), floor), floorOf(dividends.max(), floor)));
      Polynomial remainder =
          floor.dividend().minus(Polynomial.variable(floor).times(floor.divisor()));
      addConstraint(remainder);
      addConstraint(Polynomial.of(floor.divisor().subtract(BigInteger.ONE)).minus(remainder));
      return;
    }
    if (!(variable instanceof Term term)) {
      variables.put(variable, null);
      return;
    }
    variables.put(variable, facts.intervalOf(term));
    if (term instanceof Term.Iteration) {
      constraints.add(Polynomial.variable(term));
    }
    facts.boundsOn(term).forEach(bound -> addConstraint(converter.of(bound)));
  }
}

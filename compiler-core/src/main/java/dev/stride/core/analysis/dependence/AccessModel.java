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

/** The subscripts of one access, and constraints on the iterations in which it runs. */
final class AccessModel {
  /** No further constraint is added once there are this many variables. */
  private static final int MAX_VARIABLES = 40;

  /** The enclosing loops, outermost first. */
  final List<NestedLoop> loops;

  /** A byte offset, or one subscript for each dimension of a memref. An unknown one is null. */
  final List<@Nullable Polynomial> subscripts = new ArrayList<>();

  /** The size of the access in units of a subscript: its bytes, or one element. */
  final long extent;

  /** If this is not 0, the subscripts are only known modulo {@code 2^wrapWidth}. */
  final int wrapWidth;

  /** Linear polynomials that are at least 0 whenever the access runs. */
  final Set<Polynomial> constraints = new LinkedHashSet<>();

  /** The interval of each relevant variable, or null if it is unbounded. */
  final Map<Object, @Nullable Interval> variables = new LinkedHashMap<>();

  private final Facts facts;
  private final SCEVToPolynomial converter;

  AccessModel(LoopAccess access, ScalarEvolution scev) {
    Block block = access.op().block();
    this.loops = access.loops();
    this.facts = scev.factsAt(block);
    this.converter = new SCEVToPolynomial(scev, block);
    ArrayAccess array = access.array();
    if (array == null) {
      AffineValueMap applied = requireNonNull(access.subscripts());
      for (AffineExpression result : applied.map().results()) {
        subscripts.add(converter.of(result, applied));
      }
      this.extent = 1;
      this.wrapWidth = 0;
    } else {
      Polynomial exact = converter.offsetOf(Accesses.address(access.op()), array.base());
      subscripts.add(exact != null ? exact : converter.congruentTo(array.function()));
      this.extent = array.elementSize();
      this.wrapWidth = exact != null ? 0 : array.base().width();
    }
    addFacts();
    if (array != null && !loops.isEmpty()) {
      boundByObject(array.function(), loops.get(loops.size() - 1), block);
    }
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
    List<@Nullable Polynomial> varying = new ArrayList<>();
    subscripts.forEach(
        each -> varying.add(each == null ? null : each.minus(Polynomial.of(each.constant()))));
    return List.of(loops, varying, extent, wrapWidth, constraints, variables);
  }

  /** Returns, for each subscript, the other's constant minus this one's. */
  List<BigInteger> constantDifferences(AccessModel other) {
    List<BigInteger> differences = new ArrayList<>();
    for (int index = 0; index < subscripts.size(); index++) {
      Polynomial own = subscripts.get(index);
      Polynomial theirs = other.subscripts.get(index);
      differences.add(
          own == null || theirs == null
              ? BigInteger.ZERO
              : theirs.constant().subtract(own.constant()));
    }
    return differences;
  }

  private void addFacts() {
    loops.forEach(loop -> addVariable(new Term.Iteration(loop)));
    subscripts.stream()
        .filter(Objects::nonNull)
        .flatMap(Polynomial::variables)
        .forEach(this::addVariable);
    List<Polynomial> others = new ArrayList<>(facts.asForms().stream().map(converter::of).toList());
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
    Term term = (Term) variable;
    variables.put(variable, facts.intervalOf(term));
    if (term instanceof Term.Iteration) {
      constraints.add(Polynomial.variable(term));
    }
    facts.boundsOn(term).forEach(bound -> addConstraint(converter.of(bound)));
  }
}

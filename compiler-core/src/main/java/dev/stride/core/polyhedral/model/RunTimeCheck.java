package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The condition on the parameters under which the model is right.
 *
 * @param limits the ranges that keep the counters of generated loops within 64 bits
 * @param violations the affine assumptions, as the parameter values that break them
 * @param others the assumptions that are not affine, or not about counters
 * @param separated the pairs of arrays that {@code others} test for overlap
 */
public record RunTimeCheck(
    Map<Variable, Interval> limits,
    List<InvalidContext.Violation> violations,
    List<Assumption> others,
    List<List<ScopArrayInfo>> separated) {

  /** No loop that ends within a lifetime has a bound beyond this, so the check may require it. */
  private static final Interval BOUND_LIMIT = Interval.ofWidth(53, true);

  /** Returns a limit for each wide parameter that bounds a counter in some domain. */
  public static Map<Variable, Interval> limitsFor(Space space, List<PresburgerSet> domains) {
    List<Row> bounds =
        domains.stream()
            .flatMap(domain -> domain.disjuncts().stream())
            .flatMap(
                part ->
                    Stream.concat(
                        part.asInequalities().stream(),
                        part.divs().stream().map(BasicSet.Div::dividend)))
            .filter(row -> row.length() > space.parameters().size())
            .toList();
    PolynomialBounds byType = new PolynomialBounds(Map.of());
    Map<Variable, Interval> limits = new LinkedHashMap<>();
    for (Variable parameter : space.parameters()) {
      int dimension = space.parameters().indexOf(parameter);
      if (!BOUND_LIMIT.contains(byType.of(parameter))
          && Lists.any(bounds, row -> row.coefficient(dimension).signum() != 0)) {
        limits.put(parameter, BOUND_LIMIT);
      }
    }
    return limits;
  }

  /** Returns the conjuncts apart from the limits, without what the parameters' types decide. */
  public List<Assumption> assumptions(Space space) {
    PolynomialBounds byType = new PolynomialBounds(Map.of());
    return Stream.concat(
            violations.stream()
                .map(
                    each ->
                        new Assumption(
                            each.kind(),
                            each.culprit(),
                            space.constraint(each.parameters()).not())),
            others.stream())
        .map(each -> new Assumption(each.kind(), each.origin(), byType.simplify(each.condition())))
        .filter(each -> !each.condition().equals(Constraint.of(true)))
        .toList();
  }

  /** Returns the condition that each parameter is within its limits. */
  public Constraint withinLimits() {
    return new PolynomialBounds(Map.of())
        .simplify(
            Constraint.all(
                limits.entrySet().stream()
                    .map(each -> Constraint.within(each.getKey().toPolynomial(), each.getValue()))
                    .toList()));
  }

  public Constraint condition(Space space) {
    return withinLimits().and(Constraint.all(Lists.map(assumptions(space), Assumption::condition)));
  }
}

package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Variable;
import dev.stride.core.support.Lists;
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

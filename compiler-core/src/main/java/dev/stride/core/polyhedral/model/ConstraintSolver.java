package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Proves that constraints on counters and parameters contradict each other. It is exact for
 * quasi-affine ones. A product is a variable of its own, with lower bounds from McCormick's
 * relaxation, so a contradiction among polynomials may be missed.
 */
public final class ConstraintSolver {
  /** This also bounds the depth of the search, which recurses once for each comparison. */
  private static final int STEPS_PER_COMPARISON = 200;

  /** The values of two factors at which their product gets a tangent plane. */
  private static final List<Integer> CORNERS = List.of(1, 16);

  private final Space space;
  private final List<Constraint> facts = new ArrayList<>();

  /** Creates a solver for any constraints over the symbols that {@code mentioned} have. */
  public ConstraintSolver(List<Constraint> mentioned, int depth, WorkLimit steps) {
    Set<Variable> parameters = new LinkedHashSet<>();
    mentioned.stream().flatMap(Constraint::sides).forEach(side -> collect(side, parameters));
    this.space = new Space(List.copyOf(parameters), depth, steps);
  }

  private void collect(Polynomial number, Set<Variable> parameters) {
    Set<Variable> found = new LinkedHashSet<>();
    Space.collect(number, found);
    for (Variable each : found) {
      boolean isNew = parameters.add(each);
      if (isNew && each instanceof Symbol.Group product) {
        Variable first = QuasiAffine.symbols(product.content()).findFirst().orElseThrow();
        Polynomial rest = product.content().cofactorOf(first);
        collect(first.toPolynomial(), parameters);
        collect(rest, parameters);
        boundProduct(first.toPolynomial(), rest);
      } else if (isNew) {
        facts.add(Constraint.within(each.toPolynomial(), new PolynomialBounds(Map.of()).of(each)));
      }
    }
  }

  private void boundProduct(Polynomial first, Polynomial second) {
    for (int firstMin : CORNERS) {
      for (int secondMin : CORNERS) {
        Polynomial left = first.plus(-firstMin);
        Polynomial right = second.plus(-secondMin);
        facts.add(
            Constraint.any(
                List.of(
                    Constraint.atLeast(left.times(right), Polynomial.ZERO),
                    Constraint.atLeast(left, Polynomial.ZERO).not(),
                    Constraint.atLeast(right, Polynomial.ZERO).not())));
      }
    }
  }

  /**
   * Returns some of the constraints that cannot hold together, or nothing if all may. The one that
   * completed the contradiction is first.
   *
   * <p>It chooses among alternatives greedily. Only a constraint that has once failed joins the
   * core in which all choices are tried, so the usual, satisfiable case takes few passes.
   */
  public List<Constraint> conflictIn(List<Constraint> constraints) {
    List<Constraint> rest = new ArrayList<>(constraints);
    rest.addAll(facts);
    List<Constraint> core = new ArrayList<>();
    while (true) {
      BasicSet witness = searchAll(space.everything(), core, last -> last);
      if (witness == null) {
        core.retainAll(constraints);
        return core;
      }
      int met = 0;
      while (met < rest.size()
          && (witness = search(witness, rest.get(met), last -> last)) != null) {
        met++;
      }
      if (met == rest.size()) {
        return List.of();
      }
      core.add(0, rest.remove(met));
    }
  }

  /**
   * Returns what {@code then} makes of the first part of a set that meets a constraint and suits
   * it.
   */
  private @Nullable BasicSet search(
      BasicSet set, Constraint constraint, Function<BasicSet, @Nullable BasicSet> then) {
    if (constraint instanceof Constraint.Junction junction) {
      return junction.all()
          ? searchAll(set, junction.parts(), then)
          : firstOf(junction.parts(), part -> search(set, part, then));
    }
    space.steps().spend(STEPS_PER_COMPARISON);
    return firstOf(space.where(PresburgerSet.of(set), constraint).disjuncts(), then);
  }

  private @Nullable BasicSet searchAll(
      BasicSet set, List<Constraint> parts, Function<BasicSet, @Nullable BasicSet> then) {
    return parts.isEmpty()
        ? then.apply(set)
        : search(set, parts.get(0), next -> searchAll(next, parts.subList(1, parts.size()), then));
  }

  private static <T> @Nullable BasicSet firstOf(
      List<T> choices, Function<T, @Nullable BasicSet> attempt) {
    for (T choice : choices) {
      BasicSet found = attempt.apply(choice);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}

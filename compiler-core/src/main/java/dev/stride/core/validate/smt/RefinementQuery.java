package dev.stride.core.validate.smt;

import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;

/**
 * The questions about two behaviours on the same arguments. A counterexample is an input and
 * choices of the target that no choices of the source explain.
 */
final class RefinementQuery {
  private final Behaviour src;
  private final Behaviour tgt;
  private final Inputs inputs;
  private final Satisfiability solver;
  private final Terms terms;

  RefinementQuery(Behaviour src, Behaviour tgt, Inputs inputs, Satisfiability solver) {
    this.src = src;
    this.tgt = tgt;
    this.inputs = inputs;
    this.solver = solver;
    this.terms = src.undefined().terms();
  }

  /** Looks for a counterexample among the arguments that meet a condition. */
  Satisfiability.Result counterexample(Term admitted) {
    Term differs = terms.bool(false);
    for (int at = 0; at < src.results().size(); at++) {
      Scalar expected = src.results().get(at);
      Scalar actual = tgt.results().get(at);
      Term isOther = actual.poison().or(actual.bits().ne(expected.bits()));
      differs = differs.or(expected.poison().not().and(isOther));
    }
    Term fails = tgt.undefined().or(tgt.unexplored().not().and(differs));
    return forAllOfSource(admitted.and(src.undefined().or(src.unexplored()).not()).and(fails));
  }

  /** Looks for a run that the formula does not follow to its end, and that is not excused. */
  Satisfiability.Result unexploredRun() {
    return solver.check(src.undefined().not().and(src.unexplored().or(tgt.unexplored())));
  }

  /** Looks for arguments on which the source is defined, whatever it chooses. */
  Satisfiability.Result definedRun() {
    Term isDefined = src.undefined().not();
    return solver.check(
        isDefined, List.of(new Script.Binder("forall", src.choices().in(List.of(isDefined)))));
  }

  /**
   * Returns the scalars of the arguments for which {@code undef} needs a question of its own. If
   * the target looks at one only once, it runs as on some number, which the source may choose as
   * well.
   */
  Set<Integer> sensitiveToUndef(Set<Integer> candidates) {
    if (alternates(src.usedChoices()) || !tgt.unexplored().isFalse()) {
      return candidates;
    }
    Set<Integer> seen = new HashSet<>();
    Set<Integer> repeated = new HashSet<>();
    for (Term choice : tgt.usedChoices()) {
      int input = tgt.choices().originOf(choice).input();
      if (input != Choices.NO_INPUT && !seen.add(input)) {
        repeated.add(input);
      }
    }
    return repeated;
  }

  /** What the source freezes must explain every value that uses of the target's result can see. */
  private boolean alternates(List<Term> ofSource) {
    return !Lists.all(ofSource, Term::hasUndef) && !tgt.undefInResults().isEmpty();
  }

  /** Quantifiers are slow, so it first tries to refute a few instances, which refutes them all. */
  private Satisfiability.Result forAllOfSource(Term formula) {
    List<Term> choices = src.choices().in(List.of(formula));
    if (choices.isEmpty()) {
      return solver.check(formula);
    } else if (solver.check(instances(formula, choices)).status() == Satisfiability.Status.UNSAT) {
      return Satisfiability.Result.UNSAT;
    } else if (!alternates(choices)) {
      return solver.check(formula, List.of(new Script.Binder("forall", choices)));
    }
    return solver.check(
        formula,
        List.of(
            new Script.Binder("forall", choices.stream().filter(each -> !each.hasUndef()).toList()),
            new Script.Binder("exists", tgt.undefInResults()),
            new Script.Binder("forall", choices.stream().filter(Term::hasUndef).toList())));
  }

  /**
   * Lets the source choose what the target does: in the same order, or always as it does first or
   * last. A frozen choice is the same in all instances, and follows no {@code undef} of the target.
   */
  private Term instances(Term formula, List<Term> choices) {
    Map<Kind, List<Term>> own = byKind(choices, src.choices());
    Map<Kind, List<Term>> offered = byKind(tgt.usedChoices(), tgt.choices());
    Term all = terms.bool(true);
    for (IntUnaryOperator pick :
        List.<IntUnaryOperator>of(at -> at, at -> 0, at -> Integer.MAX_VALUE)) {
      Map<Term, Term> values = new HashMap<>();
      own.forEach(
          (kind, variables) -> {
            List<Term> models = modelsFor(kind, offered);
            for (int at = 0; at < variables.size(); at++) {
              int index = kind.isUndef() ? pick.applyAsInt(at) : at;
              values.put(variables.get(at), models.get(Math.min(index, models.size() - 1)));
            }
          });
      all =
          all.and(
              terms
                  .substitute(
                      List.of(formula), term -> true, each -> values.getOrDefault(each, each))
                  .get(0));
    }
    return all;
  }

  private record Kind(Choices.Origin origin, boolean isUndef) {}

  private static Map<Kind, List<Term>> byKind(List<Term> variables, Choices choices) {
    return variables.stream()
        .collect(
            Collectors.groupingBy(
                each -> new Kind(choices.originOf(each), each.hasUndef()),
                LinkedHashMap::new,
                Collectors.toList()));
  }

  private List<Term> modelsFor(Kind kind, Map<Kind, List<Term>> offered) {
    Choices.Origin origin = kind.origin();
    Term fixed =
        origin.input() == Choices.NO_INPUT
            ? terms.constant(BigInteger.ZERO, origin.width())
            : inputs.bits(origin.input());
    return offered.getOrDefault(
        kind, offered.getOrDefault(new Kind(origin, false), List.of(fixed)));
  }
}

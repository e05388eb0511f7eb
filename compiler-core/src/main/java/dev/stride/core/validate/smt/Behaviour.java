package dev.stride.core.validate.smt;

import dev.stride.core.interpret.Program;
import dev.stride.core.ir.Operation;
import java.util.ArrayList;
import java.util.List;

/** What a function does on symbolic arguments. The results mean something only if it returns. */
record Behaviour(List<Scalar> results, Term undefined, Term unexplored, Choices choices) {
  static Behaviour of(
      Program program,
      Operation function,
      Terms terms,
      Inputs inputs,
      Inputs.Domain domain,
      int bound) {
    Execution execution = new Execution(program, terms);
    PathState caller = new PathState(execution, terms.bool(true));
    List<Scalar> results =
        new FunctionEncoder(execution, bound)
            .call(function, inputs.arguments(domain, execution.choices()), null, caller);
    return new Behaviour(
        results, execution.undefined(), execution.unexplored(), execution.choices());
  }

  /** Returns the choices that anything depends on. */
  List<Term> usedChoices() {
    List<Term> roots = new ArrayList<>(Scalar.termsOf(results));
    roots.add(undefined);
    roots.add(unexplored);
    return choices.in(roots);
  }

  /** Returns the choices that each use of a result makes afresh. */
  List<Term> undefInResults() {
    return choices.in(Scalar.termsOf(results)).stream().filter(Term::hasUndef).toList();
  }
}

package dev.stride.core.validate.smt;

import static java.util.Objects.requireNonNull;

import dev.stride.core.support.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The variables for what one function may choose. A variable for {@code undef} is replaced by a new
 * one at each use of a value that depends on it. A frozen one is the same at all uses.
 */
final class Choices {
  /** The {@link Origin#input} of a choice that does not come from an argument. */
  static final int NO_INPUT = -1;

  /** Where a choice comes from: the number of a scalar among the arguments, and its width. */
  record Origin(int input, int width) {}

  private final Terms terms;
  private final Map<Term, Origin> origins = new HashMap<>();

  Choices(Terms terms) {
    this.terms = terms;
  }

  Term undef(int input, int width) {
    return choose(new Origin(input, width), true);
  }

  private Term choose(Origin origin, boolean isUndef) {
    Term variable = terms.variable(origin.width(), isUndef);
    origins.put(variable, origin);
    return variable;
  }

  Origin originOf(Term variable) {
    return requireNonNull(origins.get(variable));
  }

  /** Returns those variables of the terms that are this function's choices. */
  List<Term> in(List<Term> roots) {
    return terms.variablesOf(roots).stream().filter(origins::containsKey).toList();
  }

  /** Returns the value as another use sees it. */
  List<Scalar> afresh(List<Scalar> value) {
    return replaceUndef(value, variable -> choose(originOf(variable), true));
  }

  List<Scalar> freeze(List<Scalar> value) {
    return Lists.map(
        replaceUndef(value, variable -> choose(originOf(variable), false)),
        each ->
            each.poison().isFalse()
                ? each
                : Scalar.of(
                    each.poison()
                        .ite(choose(new Origin(NO_INPUT, each.width()), false), each.bits())));
  }

  /** Returns the condition that the value is poison, or that two uses of it differ. */
  Term isIllDefined(List<Scalar> value) {
    List<Scalar> again = afresh(value);
    Term result = terms.bool(false);
    for (int at = 0; at < value.size(); at++) {
      result = result.or(value.get(at).poison()).or(value.get(at).bits().ne(again.get(at).bits()));
    }
    return result;
  }

  /** Returns a value that is known to be well defined, so that any choice gives the same bits. */
  List<Scalar> wellDefined(List<Scalar> value) {
    return Lists.map(replaceUndef(value, each -> each.constant(0)), each -> Scalar.of(each.bits()));
  }

  private List<Scalar> replaceUndef(List<Scalar> value, UnaryOperator<Term> replacement) {
    if (Lists.all(value, each -> !each.bits().hasUndef() && !each.poison().hasUndef())) {
      return value;
    }
    List<Term> copies = terms.substitute(Scalar.termsOf(value), Term::hasUndef, replacement);
    return Lists.tabulate(
        value.size(), at -> new Scalar(copies.get(2 * at), copies.get(2 * at + 1)));
  }
}

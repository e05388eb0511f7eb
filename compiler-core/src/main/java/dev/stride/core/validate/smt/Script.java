package dev.stride.core.validate.smt;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Writes a formula in SMT-LIB. Terms are named by their ids, so no text of a module is in it. */
final class Script {
  /** A quantifier, {@code forall} or {@code exists}, with its variables. */
  record Binder(String quantifier, List<Term> variables) {}

  private final StringBuilder out = new StringBuilder();

  private Script() {}

  /**
   * Returns a script that asks whether a formula is satisfiable, and for a model.
   *
   * @param parts the terms of the formula, which is the last, with arguments before their users
   * @param prefix its quantifiers, the outermost first
   * @param rlimit the most work that the solver may do, in its own deterministic unit
   */
  static String of(List<Term> parts, List<Binder> prefix, long rlimit) {
    Script script = new Script();
    List<Binder> binders = prefix.stream().filter(each -> !each.variables().isEmpty()).toList();
    script.out.append("(set-option :rlimit ").append(rlimit).append(")\n");
    script.out.append("(set-option :dump-models true)\n");
    script.out.append(binders.isEmpty() ? "(set-logic QF_BV)\n" : "(set-logic BV)\n");
    script.declare(parts, binders);
    script.assertion(parts, binders);
    return script.out.append("(check-sat)\n(get-info :rlimit)\n").toString();
  }

  private void declare(List<Term> parts, List<Binder> binders) {
    Set<Term> bound = new HashSet<>();
    binders.forEach(binder -> bound.addAll(binder.variables()));
    for (Term term : parts) {
      if (term.operator() == Operator.VARIABLE && !bound.contains(term)) {
        out.append("(declare-const ").append(sorted(term)).append(")\n");
      }
    }
  }

  private void assertion(List<Term> parts, List<Binder> binders) {
    out.append("(assert\n");
    for (Binder binder : binders) {
      out.append('(').append(binder.quantifier()).append(" (");
      binder.variables().forEach(each -> out.append('(').append(sorted(each)).append(')'));
      out.append(")\n");
    }
    int open = 1 + binders.size();
    for (Term term : parts) {
      if (!term.arguments().isEmpty()) {
        out.append("(let ((").append(name(term)).append(" (").append(function(term));
        term.arguments().forEach(argument -> out.append(' ').append(name(argument)));
        out.append(")))\n");
        open++;
      }
    }
    out.append(name(parts.get(parts.size() - 1))).append(")".repeat(open)).append('\n');
  }

  private static String sorted(Term variable) {
    return name(variable) + " (_ BitVec " + variable.width() + ")";
  }

  static String name(Term term) {
    if (!term.isConstant()) {
      return "t" + term.id();
    }
    return term.width() == Term.BOOLEAN
        ? String.valueOf(!term.isFalse())
        : "(_ bv" + term.number() + " " + term.width() + ")";
  }

  private static String function(Term term) {
    String symbol = term.operator().symbol();
    int lowest = term.number().intValue();
    return switch (term.operator()) {
      case EXTRACT -> "(_ " + symbol + " " + (lowest + term.width() - 1) + " " + lowest + ")";
      case ZERO_EXTEND, SIGN_EXTEND ->
          "(_ " + symbol + " " + (term.width() - term.argument(0).width()) + ")";
      default -> symbol;
    };
  }
}

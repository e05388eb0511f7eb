package dev.stride.core.validate.smt;

import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Budget;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Makes and shares the terms of one comparison, and limits their number. */
final class Terms implements AutoCloseable {
  private static final int BYTES_PER_TERM = 200;
  private static final int MAX_WIDTH = 1 << 14;

  /** How many values may be copied or visited for the price of one term. */
  private static final int VISITS_PER_TERM = 16;

  private final Budget budget;
  private final Map<Term.Shape, Term> known = new HashMap<>();
  private long visitsLeft;
  private long bytes;

  Terms(Budget budget, long maxTerms) {
    long room = (budget.memoryLimit() - budget.memoryUsed()) / 4 / BYTES_PER_TERM;
    this.budget = budget;
    this.visitsLeft = Math.min(maxTerms, room) * VISITS_PER_TERM;
  }

  /** Counts work that makes no term. */
  void spend(int visits) {
    budget.tick(visits);
    visitsLeft -= visits;
    if (visitsLeft < 0) {
      throw new NoEncodingException("the formula is too large");
    }
  }

  Term bool(boolean value) {
    return intern(Operator.CONSTANT, Term.BOOLEAN, value ? BigInteger.ONE : BigInteger.ZERO, false);
  }

  Term constant(BigInteger value, int width) {
    return intern(Operator.CONSTANT, width, IntegerOperator.wrap(value, width), false);
  }

  /** Returns a new variable. All variables are bit vectors. */
  Term variable(int width, boolean isUndef) {
    return intern(Operator.VARIABLE, width, BigInteger.valueOf(known.size()), isUndef);
  }

  Term apply(Operator operator, int width, Term... arguments) {
    return make(new Term.Shape(operator, width, List.of(arguments), BigInteger.ZERO));
  }

  Term make(Term.Shape shape) {
    Term simpler = Simplifier.simplify(shape, this);
    return simpler != null
        ? simpler
        : intern(shape, shape.arguments().stream().anyMatch(Term::hasUndef));
  }

  private Term intern(Operator operator, int width, BigInteger number, boolean hasUndef) {
    return intern(new Term.Shape(operator, width, List.of(), number), hasUndef);
  }

  private Term intern(Term.Shape shape, boolean hasUndef) {
    if (shape.width() > MAX_WIDTH) {
      throw new NoEncodingException("an integer is too wide");
    }
    spend(1);
    Term term = known.get(shape);
    if (term == null) {
      int size = 1 + shape.number().bitLength() / Byte.SIZE / BYTES_PER_TERM;
      spend(size * VISITS_PER_TERM);
      budget.allocate((long) size * BYTES_PER_TERM);
      bytes += (long) size * BYTES_PER_TERM;
      term = new Term(this, known.size(), shape, hasUndef);
      known.put(shape, term);
    }
    return term;
  }

  /** Lists the terms that the roots are made of, arguments first, as far as the test admits. */
  List<Term> reachable(List<Term> roots, Predicate<Term> test) {
    Set<Term> seen = new HashSet<>();
    Deque<Term> work = new ArrayDeque<>(roots);
    while (!work.isEmpty()) {
      budget.tick();
      Term term = work.pop();
      if (test.test(term) && seen.add(term)) {
        work.addAll(term.arguments());
      }
    }
    return seen.stream().sorted(Comparator.comparingInt(Term::id)).toList();
  }

  List<Term> variablesOf(List<Term> roots) {
    return reachable(roots, term -> true).stream()
        .filter(term -> term.operator() == Operator.VARIABLE)
        .toList();
  }

  /** Replaces each variable in the terms that the test admits. */
  List<Term> substitute(List<Term> roots, Predicate<Term> test, UnaryOperator<Term> replacement) {
    Map<Term, Term> copies = new HashMap<>();
    for (Term term : reachable(roots, test)) {
      spend(1);
      if (term.operator() == Operator.VARIABLE) {
        copies.put(term, replacement.apply(term));
      } else if (!term.isConstant()) {
        List<Term> arguments = Lists.map(term.arguments(), each -> copies.getOrDefault(each, each));
        copies.put(
            term, make(new Term.Shape(term.operator(), term.width(), arguments, term.number())));
      }
    }
    return Lists.map(roots, root -> copies.getOrDefault(root, root));
  }

  @Override
  public void close() {
    budget.release(bytes);
  }
}

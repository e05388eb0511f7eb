package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import dev.stride.core.support.Lists;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A boolean combination of comparisons between polynomials over {@link Symbol}s. */
public sealed interface Constraint {

  /** How a polynomial must compare with 0. */
  enum Sign {
    NON_NEGATIVE,
    ZERO,
    NON_ZERO
  }

  /** A comparison of a polynomial with 0. */
  record Relation(Polynomial number, Sign sign) implements Constraint {
    /** Returns the positive terms, which stand on the left when it is written with two sides. */
    public Polynomial left() {
      Polynomial added =
          number.filter((monomial, factor) -> !monomial.isEmpty() && factor.signum() > 0);
      return added.isConstant() ? Polynomial.of(number.constant()) : added;
    }

    public Polynomial right() {
      return left().minus(number);
    }
  }

  /** A conjunction if {@code all} is set, and otherwise a disjunction. */
  record Junction(boolean all, List<Constraint> parts) implements Constraint {}

  static Constraint of(boolean truth) {
    return new Junction(truth, List.of());
  }

  static Constraint test(Polynomial number, Sign sign) {
    if (!number.isConstant()) {
      return new Relation(number, sign);
    }
    int signum = number.constant().signum();
    return of(sign == Sign.NON_NEGATIVE ? signum >= 0 : (sign == Sign.ZERO) == (signum == 0));
  }

  static Constraint atLeast(Polynomial greater, Polynomial less) {
    return test(greater.minus(less), Sign.NON_NEGATIVE);
  }

  static Constraint within(Polynomial number, Interval interval) {
    return atLeast(number, Polynomial.of(interval.min()))
        .and(atLeast(Polynomial.of(interval.max()), number));
  }

  static Constraint all(List<Constraint> parts) {
    return join(true, parts);
  }

  static Constraint any(List<Constraint> parts) {
    return join(false, parts);
  }

  private static Constraint join(boolean all, List<Constraint> parts) {
    Set<Constraint> flat = new LinkedHashSet<>();
    for (Constraint part : parts) {
      flat.addAll(
          (part instanceof Junction inner && inner.all == all) ? inner.parts : List.of(part));
    }
    Constraint decisive = of(!all);
    if (flat.contains(decisive)) {
      return decisive;
    }
    return flat.size() == 1 ? flat.iterator().next() : new Junction(all, List.copyOf(flat));
  }

  default Constraint and(Constraint other) {
    return all(List.of(this, other));
  }

  default Constraint or(Constraint other) {
    return any(List.of(this, other));
  }

  default Constraint not() {
    if (this instanceof Relation test) {
      return switch (test.sign) {
        case NON_NEGATIVE -> new Relation(test.number.negate().plus(-1), Sign.NON_NEGATIVE);
        case ZERO -> new Relation(test.number, Sign.NON_ZERO);
        case NON_ZERO -> new Relation(test.number, Sign.ZERO);
      };
    }
    Junction junction = (Junction) this;
    return new Junction(!junction.all, Lists.map(junction.parts, Constraint::not));
  }

  /** Returns the polynomials that this constraint compares with 0. */
  default Stream<Polynomial> sides() {
    return this instanceof Relation test
        ? Stream.of(test.number)
        : ((Junction) this).parts.stream().flatMap(Constraint::sides);
  }

  default Constraint map(UnaryOperator<Polynomial> change) {
    if (this instanceof Relation test) {
      return test(change.apply(test.number), test.sign);
    }
    Junction junction = (Junction) this;
    return join(junction.all, Lists.map(junction.parts, part -> part.map(change)));
  }
}

package dev.stride.core.polyhedral.model;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.BasicSet;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.Row;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Converts between constraints on symbols and integer sets, and names the dimensions as an isl
 * space does: the parameters, then the counters, then one spare for projections. A product of
 * parameters is a parameter of its own.
 */
public final class Space {
  private final List<Variable> parameters;
  private final int depth;
  private final WorkLimit steps;

  public Space(List<Variable> parameters, int depth, WorkLimit steps) {
    this.parameters = parameters;
    this.depth = depth;
    this.steps = steps;
  }

  /** Adds the parameters that an affine polynomial mentions to a set. */
  public static void collect(Polynomial number, Set<Variable> parameters) {
    for (Map<Object, Integer> monomial : number.monomials().keySet()) {
      Variable symbol = monomial.isEmpty() ? null : symbolOf(monomial);
      if (symbol instanceof Symbol.Parameter
          || (symbol != null && Polynomial.degreeOf(monomial) > 1)) {
        parameters.add(symbol);
      } else if (symbol != null) {
        symbol.operands().forEach(part -> collect(part, parameters));
      }
    }
  }

  private static Variable symbolOf(Map<Object, Integer> monomial) {
    return Polynomial.degreeOf(monomial) == 1
        ? (Variable) monomial.keySet().iterator().next()
        : new Symbol.Group(new Polynomial(Map.of(monomial, BigInteger.ONE)));
  }

  public List<Variable> parameters() {
    return parameters;
  }

  public int depth() {
    return depth;
  }

  public WorkLimit steps() {
    return steps;
  }

  public int dimensions() {
    return spare() + 1;
  }

  /** Returns the dimension of the counter at a level. */
  public int counter(int level) {
    return parameters.size() + level;
  }

  public int spare() {
    return counter(depth);
  }

  public boolean isCounter(int dimension) {
    return dimension >= parameters.size() && dimension < spare();
  }

  public BasicSet everything() {
    return BasicSet.universe(dimensions());
  }

  /** Moves a set from another space with the same parameters, putting rows for its counters. */
  public PresburgerSet receive(PresburgerSet set, Space from, IntFunction<Row> counters) {
    List<Row> images = Lists.tabulate(parameters.size(), Row::variable);
    images.addAll(Lists.tabulate(from.depth, counters));
    images.add(Row.variable(spare()));
    return set.preimage(images, dimensions());
  }

  /** Returns the points of a set at which a constraint holds. The parts may overlap. */
  public PresburgerSet where(PresburgerSet set, Constraint constraint) {
    return new PresburgerSet(Lists.flatMap(set.disjuncts(), part -> where(part, constraint)));
  }

  private List<BasicSet> where(BasicSet set, Constraint constraint) {
    if (constraint instanceof Constraint.Relation relation) {
      List<BasicSet> parts = new ArrayList<>();
      for (BasicSet.Aff piece : pieces(set, relation.number())) {
        for (BasicSet part : withSign(piece, relation.sign())) {
          if (!part.isEmpty(steps)) {
            parts.add(part);
          }
        }
      }
      return parts;
    }
    Constraint.Junction junction = (Constraint.Junction) constraint;
    if (!junction.all()) {
      return Lists.flatMap(junction.parts(), part -> where(set, part));
    }
    PresburgerSet rest = PresburgerSet.of(set);
    for (Constraint part : junction.parts()) {
      rest = where(rest, part);
    }
    return rest.disjuncts();
  }

  private static List<BasicSet> withSign(BasicSet.Aff piece, Constraint.Sign sign) {
    BasicSet set = piece.set();
    return switch (sign) {
      case NON_NEGATIVE -> List.of(set.addInequality(piece.row()));
      case ZERO -> List.of(set.addEquality(piece.row()));
      case NON_ZERO ->
          List.of(set.addComplement(piece.row()), set.addComplement(piece.row().negate()));
    };
  }

  /** Cuts a set into pieces on each of which a polynomial is one row, adding needed quotients. */
  public List<BasicSet.Aff> pieces(BasicSet set, Polynomial number) {
    List<BasicSet.Aff> sums = List.of(new BasicSet.Aff(set, Row.of(number.constant())));
    for (Map.Entry<Map<Object, Integer>, BigInteger> term : number.monomials().entrySet()) {
      if (!term.getKey().isEmpty()) {
        List<BasicSet.Aff> longer = new ArrayList<>();
        for (BasicSet.Aff sum : sums) {
          for (BasicSet.Aff piece : pieces(sum.set(), symbolOf(term.getKey()))) {
            longer.add(new BasicSet.Aff(piece.set(), sum.row().plus(piece.row(), term.getValue())));
          }
        }
        steps.spend(longer.size());
        sums = longer;
      }
    }
    return sums;
  }

  private List<BasicSet.Aff> pieces(BasicSet set, Variable symbol) {
    int dimension =
        symbol instanceof Symbol.Counter counter
            ? counter(counter.depth())
            : parameters.indexOf(symbol);
    if (dimension >= 0) {
      return List.of(new BasicSet.Aff(set, Row.variable(dimension)));
    } else if (symbol instanceof Polynomial.Floor floor) {
      return Lists.map(
          pieces(set, floor.dividend()), piece -> piece.set().floor(piece.row(), floor.divisor()));
    } else if (symbol instanceof Symbol.MinMax minMax) {
      Polynomial first = minMax.operands().get(0);
      Polynomial rest =
          QuasiAffine.minMax(
              minMax.isMax(), minMax.operands().subList(1, minMax.operands().size()));
      Constraint wins =
          minMax.isMax() ? Constraint.atLeast(first, rest) : Constraint.atLeast(rest, first);
      return pieces(set, new Symbol.Select(wins, first, rest));
    } else if (symbol instanceof Symbol.Select select) {
      List<BasicSet.Aff> both = new ArrayList<>();
      where(set, select.condition()).forEach(part -> both.addAll(pieces(part, select.whenTrue())));
      where(set, select.condition().not())
          .forEach(part -> both.addAll(pieces(part, select.whenFalse())));
      return both;
    }
    return pieces(set, ((Symbol.Group) symbol).content());
  }

  /** Converts a row over the variables of a set, which must not use the spare dimension. */
  public Polynomial polynomial(Row row, BasicSet set) {
    Polynomial sum = Polynomial.of(0);
    for (int variable = 0; variable < row.length(); variable++) {
      if (row.coefficient(variable).signum() != 0) {
        sum = sum.plus(variable(variable, set).times(row.coefficient(variable)));
      }
    }
    return sum.plus(Polynomial.of(row.constant()));
  }

  private Polynomial variable(int variable, BasicSet set) {
    if (variable < parameters.size()) {
      return parameters.get(variable).toPolynomial();
    } else if (variable < spare()) {
      return QuasiAffine.counter(variable - parameters.size());
    }
    BasicSet.Div quotient = set.divs().get(variable - dimensions());
    return QuasiAffine.floor(polynomial(quotient.dividend(), set), quotient.divisor());
  }

  /**
   * Returns the lower bounds of a dimension if the side is 1, or its upper bounds if it is -1. No
   * quotient of the set may involve the dimension.
   */
  public List<Polynomial> bounds(BasicSet set, int dimension, int side) {
    return Lists.map(
        Lists.filter(set.asInequalities(), row -> row.coefficient(dimension).signum() == side),
        row -> bound(row, dimension, set));
  }

  /** Solves {@code row >= 0} for one variable, and returns the resulting bound. */
  private Polynomial bound(Row row, int variable, BasicSet set) {
    BigInteger factor = row.coefficient(variable);
    Polynomial rest = polynomial(row.substitute(variable, Row.of(0)), set);
    return factor.signum() < 0
        ? QuasiAffine.floor(rest, factor.negate())
        : QuasiAffine.floor(Polynomial.of(factor).plus(-1).minus(rest), factor);
  }

  public Constraint constraint(BasicSet set) {
    return Constraint.all(
        Lists.concat(
            Lists.map(
                set.equalities(),
                row -> Constraint.test(polynomial(row, set), Constraint.Sign.ZERO)),
            Lists.map(
                set.inequalities(),
                row -> Constraint.test(polynomial(row, set), Constraint.Sign.NON_NEGATIVE))));
  }

  public Constraint constraint(PresburgerSet set) {
    return Constraint.any(Lists.map(set.disjuncts(), this::constraint));
  }
}

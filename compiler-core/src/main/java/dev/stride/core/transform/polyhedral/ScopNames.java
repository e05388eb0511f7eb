package dev.stride.core.transform.polyhedral;

import dev.stride.core.ir.Notation;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.polyhedral.extract.SourceScop;
import dev.stride.core.polyhedral.model.Constraint;
import dev.stride.core.polyhedral.model.QuasiAffine;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopArrayInfo;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.polyhedral.model.Space;
import dev.stride.core.polyhedral.model.Storage;
import dev.stride.core.polyhedral.model.Symbol;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spells the polynomials, constraints, statements and arrays of one SCoP, with Polly's names. */
final class ScopNames {
  /** The spelling of operators, as in isl's sets or as in C. */
  enum Style {
    SETS(" and ", " or ", " = "),
    C(" && ", " || ", " == ");

    private final String and;
    private final String or;
    private final String equal;

    Style(String and, String or, String equal) {
      this.and = and;
      this.or = or;
      this.equal = equal;
    }
  }

  private static final Pattern NO_WORD = Pattern.compile("[^\\p{L}\\p{N}_]");
  private static final Pattern RESERVED = Pattern.compile("[cio]?\\d.*|and|or|min|max|floord");

  private final Notation notation;
  private final SourceScop<?> scop;
  private final Map<Object, String> names = new HashMap<>();
  private final Map<Value, Object> parameterOwners = new HashMap<>();
  private final Map<Value, Object> arrayOwners = new HashMap<>();
  private final Set<String> taken = new HashSet<>();

  ScopNames(SourceScop<?> scop, Notation notation) {
    this.scop = scop;
    this.notation = notation;
  }

  private static String word(String name) {
    return NO_WORD.matcher(name.replace("\"", "")).replaceAll("_");
  }

  /** Returns a name of its own for each key, even if two want the same one. */
  private String unique(Object key, String wanted) {
    // A name can be of any length, and each mention ends up in a listing's text and in its data.
    scop.model().space().steps().budget().borrow(3L * wanted.length());
    return names.computeIfAbsent(
        key,
        ignored -> {
          String name = wanted;
          for (int number = 1; !taken.add(name); number++) {
            name = wanted + "_" + number;
          }
          return name;
        });
  }

  /** Returns an identifier like the wanted name, which no other key has. */
  String identifier(Object key, String wanted) {
    String word = word(wanted);
    return unique(key, RESERVED.matcher(word).matches() ? "p_" + word : word);
  }

  /**
   * Returns the identifier of a loop's variable. Unlike a parameter, it may be called {@code i0}.
   */
  String counter(String wanted, int copy) {
    String word = word(wanted);
    return word.matches("[io]\\d+")
        ? unique(List.of(word, copy), word)
        : identifier(List.of(word, copy), word);
  }

  /** Returns the identifier of a value, which is that of the parameter if the value is one. */
  String valueOf(Value value, SourceNames source) {
    return identifier(value, source.of(value));
  }

  String array(ScopArrayInfo array, SourceNames source) {
    Value base = scop.valueOf(array);
    return identifier(keyOf(array, base, arrayOwners), source.of(base));
  }

  /** Two views may be called after one value. Only the first gets that value's identifier. */
  private static Object keyOf(Object owner, Value value, Map<Value, Object> owners) {
    return owners.computeIfAbsent(value, first -> owner).equals(owner) ? value : owner;
  }

  String statement(ScopStmt statement) {
    return unique(statement.number(), "Stmt_" + word(scop.nameOf(statement, notation)));
  }

  String storage(Storage storage) {
    String name = word(notation.describe(scop.valueOf(storage)).substring(1));
    boolean isPhi = storage instanceof Scalar scalar && scop.isPhi(scalar);
    return unique(storage, "MemRef_" + name + (isPhi ? "__phi" : ""));
  }

  /** Spells a polynomial. {@code counters} names the counter of each depth. */
  String number(Polynomial number, Style style, IntFunction<String> counters) {
    StringBuilder text = new StringBuilder();
    List<Polynomial> terms =
        number.terms().stream()
            .sorted(
                Comparator.comparing(Polynomial::isConstant).thenComparing(ScopNames::isNegative))
            .toList();
    for (Polynomial term : terms) {
      text.append(
          text.isEmpty() ? (isNegative(term) ? "-" : "") : isNegative(term) ? " - " : " + ");
      List<String> factors = new ArrayList<>();
      if (term.isConstant() || !term.content().equals(BigInteger.ONE)) {
        factors.add(term.content().toString());
      }
      term.monomials()
          .keySet()
          .iterator()
          .next()
          .forEach(
              (key, power) ->
                  factors.addAll(
                      Collections.nCopies(power, symbol((Variable) key, style, counters))));
      text.append(String.join(" * ", factors));
    }
    return text.isEmpty() ? "0" : text.toString();
  }

  private static boolean isNegative(Polynomial term) {
    return term.monomials().values().iterator().next().signum() < 0;
  }

  private String symbol(Variable symbol, Style style, IntFunction<String> counters) {
    Function<Polynomial, String> part = number -> number(number, style, counters);
    if (symbol instanceof Symbol.Counter counter) {
      return counters.apply(counter.depth());
    } else if (symbol instanceof Symbol.Parameter parameter) {
      Value value = scop.valueOf(parameter);
      Object key = value == null ? parameter : keyOf(parameter, value, parameterOwners);
      return identifier(key, scop.nameOf(parameter, notation));
    } else if (symbol instanceof Polynomial.Floor floor) {
      return "floord(" + part.apply(floor.dividend()) + ", " + floor.divisor() + ")";
    } else if (symbol instanceof Symbol.MinMax minMax) {
      return minMax.operands().stream()
          .map(part)
          .collect(Collectors.joining(", ", minMax.isMax() ? "max(" : "min(", ")"));
    } else if (symbol instanceof Symbol.Select select) {
      return "(%s ? %s : %s)"
          .formatted(
              constraint(select.condition(), style, counters),
              part.apply(select.whenTrue()),
              part.apply(select.whenFalse()));
    }
    return "(" + part.apply(((Symbol.Group) symbol).content()) + ")";
  }

  String constraint(Constraint constraint, Style style, IntFunction<String> counters) {
    if (constraint instanceof Constraint.Relation relation) {
      return relation(relation, style, counters);
    }
    Constraint.Junction junction = (Constraint.Junction) constraint;
    if (junction.parts().isEmpty()) {
      return String.valueOf(junction.all());
    }
    return junction.parts().stream()
        .map(
            part ->
                (part instanceof Constraint.Junction ? "(%s)" : "%s")
                    .formatted(constraint(part, style, counters)))
        .collect(Collectors.joining(junction.all() ? style.and : style.or));
  }

  /** Spells a comparison, with the side that has the innermost counter on the left. */
  private String relation(Constraint.Relation relation, Style style, IntFunction<String> counters) {
    Polynomial added =
        relation.number().filter((monomial, factor) -> !monomial.isEmpty() && factor.signum() > 0);
    Polynomial taken =
        relation
            .number()
            .negate()
            .filter((monomial, factor) -> !monomial.isEmpty() && factor.signum() > 0);
    boolean isMirrored = rank(taken) > rank(added);
    Polynomial left = isMirrored ? taken : added;
    Polynomial right = isMirrored ? left.plus(relation.number()) : left.minus(relation.number());
    String operator =
        switch (relation.sign()) {
          case NON_NEGATIVE -> isMirrored ? " <= " : " >= ";
          case ZERO -> style.equal;
          case NON_ZERO -> " != ";
        };
    return number(left, style, counters) + operator + number(right, style, counters);
  }

  private static int rank(Polynomial side) {
    return QuasiAffine.symbols(side)
        .mapToInt(
            symbol ->
                symbol instanceof Symbol.Counter counter
                    ? 2 + counter.depth()
                    : QuasiAffine.varies(symbol) ? 1 : 0)
        .max()
        .orElse(-1);
  }

  /** Spells a statement with its counters, as in {@code Stmt_body[i0, i1]}. */
  String instance(ScopStmt statement, String letter) {
    return IntStream.range(0, statement.depth())
        .mapToObj(depth -> letter + depth)
        .collect(Collectors.joining(", ", statement(statement) + "[", "]"));
  }

  /** Spells a set or a relation as isl does: {@code [n] -> { S[i0] : i0 >= 0 }}. */
  String set(Space space, String tuples, Constraint condition, IntFunction<String> counters) {
    String parameters =
        space.parameters().stream()
            .map(each -> symbol(each, Style.SETS, counters))
            .collect(Collectors.joining(", "));
    return (parameters.isEmpty() ? "" : "[" + parameters + "] -> ")
        + "{ "
        + tuples
        + (condition.equals(Constraint.of(true))
            ? ""
            : " : " + constraint(condition, Style.SETS, counters))
        + " }";
  }
}

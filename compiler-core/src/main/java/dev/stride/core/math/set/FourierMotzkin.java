package dev.stride.core.math.set;

import static java.math.BigInteger.ONE;

import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fourier-Motzkin elimination on inequalities of the form {@code row >= 0}. */
final class FourierMotzkin {
  private FourierMotzkin() {}

  /**
   * Divides each row by its GCD and keeps the tightest of parallel rows, which preserves the
   * integer points. Returns the rows keyed by direction, or null if one is a negative constant.
   */
  static @Nullable Map<Row, Row> tighten(Collection<Row> rows, WorkLimit limit) {
    limit.spend(rows.size());
    Map<Row, Row> tightest = new LinkedHashMap<>();
    for (Row row : rows) {
      if (!row.isConstant()) {
        Row reduced = row.floorDiv(row.gcd());
        tightest.merge(
            reduced.withoutConstant(),
            reduced,
            (first, second) -> first.constant().compareTo(second.constant()) <= 0 ? first : second);
      } else if (row.constant().signum() < 0) {
        return null;
      }
    }
    return tightest;
  }

  /**
   * Eliminates a variable by pairing each lower bound with each upper bound. The real shadow
   * contains the integer projection, and the dark shadow is contained in it.
   */
  static List<Row> shadow(Collection<Row> rows, int variable, boolean dark, WorkLimit limit) {
    List<Row> shadow = withSign(rows, variable, 0);
    List<Row> uppers = withSign(rows, variable, -1);
    for (Row lower : withSign(rows, variable, 1)) {
      limit.spend(uppers.size());
      for (Row upper : uppers) {
        BigInteger below = lower.coefficient(variable);
        BigInteger above = upper.coefficient(variable).negate();
        Row gap = lower.times(above).plus(upper, below);
        shadow.add(dark ? gap.plus(below.subtract(ONE).multiply(ONE.subtract(above))) : gap);
      }
    }
    return shadow;
  }

  /** Returns true if the real shadow is known to equal the integer projection. */
  static boolean isExact(Collection<Row> rows, int variable, WorkLimit limit) {
    List<Row> lowers = withSign(rows, variable, 1);
    List<Row> uppers = withSign(rows, variable, -1);
    Predicate<Row> isUnit = row -> row.coefficient(variable).abs().equals(ONE);
    if (Lists.all(lowers, isUnit)
        || Lists.all(uppers, isUnit)
        || Lists.any(lowers, row -> isUnit.test(row) && uppers.contains(row.negate()))) {
      return true;
    }
    List<Row> real = shadow(rows, variable, false, limit);
    for (Row dark : shadow(rows, variable, true, limit)) {
      if (!real.contains(dark)
          && new OmegaTest(limit)
              .hasSolution(List.of(), Lists.concat(real, List.of(dark.negate().plus(-1))))) {
        return false;
      }
    }
    return true;
  }

  /** Returns the rows of a result of {@link #tighten}, or a false constraint for null. */
  static List<Row> rowsOf(@Nullable Map<Row, Row> tightest) {
    return tightest == null ? List.of(Row.of(-1)) : List.copyOf(tightest.values());
  }

  /** Returns the tightened real shadow of a result of {@link #tighten}. */
  static @Nullable Map<Row, Row> eliminate(Map<Row, Row> rows, int variable, WorkLimit limit) {
    return tighten(shadow(rows.values(), variable, false, limit), limit);
  }

  /** Returns true if a variable occurs in a result of {@link #tighten}. */
  static boolean uses(Map<Row, Row> rows, int variable) {
    for (Row row : rows.values()) {
      if (row.uses(variable)) {
        return true;
      }
    }
    return false;
  }

  static List<Row> withSign(Collection<Row> rows, int variable, int sign) {
    List<Row> chosen = new ArrayList<>();
    for (Row row : rows) {
      if (row.coefficients().sign(variable) == sign) {
        chosen.add(row);
      }
    }
    return chosen;
  }
}

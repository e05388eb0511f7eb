package dev.stride.core.math.set;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The real and the dark shadow of the {@link OmegaTest}, for small systems of small numbers. They
 * decide nearly all systems that loops give, and on machine integers they do so many times faster.
 */
final class SmallOmegaTest {
  /** Whether a system has an integer solution. */
  enum Answer {
    YES,
    NO,
    UNKNOWN
  }

  /** With these limits no sum of two products overflows. */
  private static final int COEFFICIENT_BITS = 19;

  private static final int CONSTANT_BITS = 42;
  private static final int MAX_ROWS = 128;

  /** Says that a constant plus the multiples of the variables is at least 0. */
  private static final class Inequality {
    final long constant;
    final long[] coefficients;

    /** A linear function of the coefficients, so the opposite row has its negation. */
    final long hash;

    Inequality(long constant, long[] coefficients, long hash) {
      this.constant = constant;
      this.coefficients = coefficients;
      this.hash = hash;
    }
  }

  private final int numVars;
  private final boolean isDark;
  private List<Inequality> rows = new ArrayList<>();

  /** One of two rows that form an equality in which some variable has the coefficient 1 or -1. */
  private @Nullable Inequality equality;

  private @Nullable Answer answer;
  private boolean isExact = true;
  private int steps = OmegaTest.STEPS_PER_SYSTEM;

  private SmallOmegaTest(int numVars, boolean isDark) {
    this.numVars = numVars;
    this.isDark = isDark;
  }

  /** Spends steps only if it knows the answer, since the full test otherwise starts afresh. */
  static Answer hasSolution(List<Row> equalities, List<Row> inequalities, WorkLimit limit) {
    int numVars = Math.max(maxLength(equalities), maxLength(inequalities));
    SmallOmegaTest real = new SmallOmegaTest(numVars, false);
    Answer answer = real.solve(equalities, inequalities);
    int steps = real.steps;
    if (answer == Answer.YES && !real.isExact) {
      SmallOmegaTest dark = new SmallOmegaTest(numVars, true);
      answer = dark.solve(equalities, inequalities) == Answer.YES ? Answer.YES : Answer.UNKNOWN;
      steps += dark.steps;
    }
    if (answer != Answer.UNKNOWN) {
      limit.spend(steps);
    }
    return answer;
  }

  private static int maxLength(List<Row> rows) {
    int length = 0;
    for (int index = 0; index < rows.size(); index++) {
      length = Math.max(length, rows.get(index).length());
    }
    return length;
  }

  private Answer solve(List<Row> equalities, List<Row> inequalities) {
    for (int index = 0; index < equalities.size(); index++) {
      load(equalities.get(index), 1);
      load(equalities.get(index), -1);
    }
    for (int index = 0; index < inequalities.size(); index++) {
      load(inequalities.get(index), 1);
    }
    while (answer == null && !rows.isEmpty()) {
      steps += rows.size();
      if (equality != null) {
        substitute(equality);
      } else {
        eliminateCheapest();
      }
    }
    return answer == null ? Answer.YES : answer;
  }

  private void load(Row row, int sign) {
    long[] coefficients = row.coefficients().toLongs(numVars, sign);
    if (coefficients != null && row.constant().bitLength() <= CONSTANT_BITS) {
      add(sign * row.constant().longValue(), coefficients);
    } else if (answer == null) {
      answer = Answer.UNKNOWN;
    }
  }

  /** Divides a row by its GCD, and adds it. */
  private void add(long constant, long[] coefficients) {
    if (answer != null) {
      return;
    }
    long divisor = gcd(coefficients);
    if (divisor == 0) {
      answer = constant < 0 ? Answer.NO : null;
      return;
    }
    long hash = 0;
    long bits = 0;
    for (int variable = 0; variable < numVars; variable++) {
      if (divisor > 1) {
        coefficients[variable] /= divisor;
      }
      hash = 31 * hash + coefficients[variable];
      bits |= Math.abs(coefficients[variable]);
    }
    long rounded = divisor > 1 ? Math.floorDiv(constant, divisor) : constant;
    if (bits >> COEFFICIENT_BITS != 0
        || Math.abs(rounded) >> CONSTANT_BITS != 0
        || rows.size() >= MAX_ROWS) {
      answer = Answer.UNKNOWN;
    } else {
      insert(new Inequality(rounded, coefficients, hash));
    }
  }

  private static long gcd(long[] numbers) {
    long divisor = 0;
    for (int index = 0; index < numbers.length && divisor != 1; index++) {
      for (long rest = Math.abs(numbers[index]); rest != 0; ) {
        long remainder = divisor == 0 ? 0 : divisor % rest;
        divisor = rest;
        rest = remainder;
      }
    }
    return divisor;
  }

  /** Keeps the tighter of parallel rows, and notes what opposite ones leave between them. */
  private void insert(Inequality row) {
    int parallel = -1;
    for (int index = 0; index < rows.size(); index++) {
      Inequality other = rows.get(index);
      if (other.hash == row.hash && isMultiple(other, row, 1)) {
        parallel = index;
      } else if (other.hash == -row.hash && isMultiple(other, row, -1)) {
        long width = other.constant + row.constant;
        if (width < 0) {
          answer = Answer.NO;
        } else if (width == 0 && unitOf(row) >= 0) {
          equality = row;
        }
      }
    }
    if (parallel < 0) {
      rows.add(row);
    } else if (row.constant < rows.get(parallel).constant) {
      rows.set(parallel, row);
    }
  }

  private boolean isMultiple(Inequality first, Inequality second, int factor) {
    for (int variable = 0; variable < numVars; variable++) {
      if (first.coefficients[variable] != factor * second.coefficients[variable]) {
        return false;
      }
    }
    return true;
  }

  /** Returns the last variable whose coefficient is 1 or -1, or -1 if there is none. */
  private int unitOf(Inequality row) {
    int variable = numVars - 1;
    while (variable >= 0 && Math.abs(row.coefficients[variable]) != 1) {
      variable--;
    }
    return variable;
  }

  private void addSum(long factor, Inequality row, long otherFactor, Inequality other, long gap) {
    long[] sums = new long[numVars];
    for (int variable = 0; variable < numVars; variable++) {
      sums[variable] =
          factor * row.coefficients[variable] + otherFactor * other.coefficients[variable];
    }
    add(factor * row.constant + otherFactor * other.constant - gap, sums);
  }

  private void substitute(Inequality zero) {
    int variable = unitOf(zero);
    List<Inequality> before = rows;
    rows = new ArrayList<>(before.size());
    equality = null;
    for (int index = 0; answer == null && index < before.size(); index++) {
      Inequality row = before.get(index);
      if (row.coefficients[variable] == 0) {
        insert(row);
      } else {
        addSum(1, row, -row.coefficients[variable] * zero.coefficients[variable], zero, 0);
      }
    }
  }

  /** Prefers a variable whose shadows are equal, and then the one with the fewest pairs. */
  private void eliminateCheapest() {
    int best = -1;
    int minCost = Integer.MAX_VALUE;
    int[] lowers = new int[numVars];
    int[] uppers = new int[numVars];
    int[] largeSides = new int[numVars];
    for (int index = 0; index < rows.size(); index++) {
      long[] coefficients = rows.get(index).coefficients;
      for (int variable = 0; variable < numVars; variable++) {
        long coefficient = coefficients[variable];
        if (coefficient != 0) {
          (coefficient > 0 ? lowers : uppers)[variable]++;
          largeSides[variable] |= coefficient > 1 ? 1 : coefficient < -1 ? 2 : 0;
        }
      }
    }
    for (int variable = 0; variable < numVars; variable++) {
      int pairs = lowers[variable] * uppers[variable];
      int cost = largeSides[variable] == 3 ? pairs + MAX_ROWS * MAX_ROWS : pairs;
      if (pairs == 0 && lowers[variable] + uppers[variable] > 0) {
        // A variable that is bounded on one side only can satisfy all its rows.
        eliminate(variable);
        minCost = 0;
        best = -1;
      } else if (pairs > 0 && cost < minCost) {
        minCost = cost;
        best = variable;
      }
    }
    if (best >= 0) {
      isExact &= largeSides[best] != 3;
      eliminate(best);
    }
  }

  private void eliminate(int variable) {
    List<Inequality> before = rows;
    rows = new ArrayList<>(before.size());
    steps += OmegaTest.STEPS_PER_SYSTEM;
    for (int index = 0; index < before.size(); index++) {
      if (before.get(index).coefficients[variable] == 0) {
        rows.add(before.get(index));
      }
    }
    for (int lower = 0; answer == null && lower < before.size(); lower++) {
      long below = before.get(lower).coefficients[variable];
      for (int upper = 0; below > 0 && upper < before.size(); upper++) {
        long above = -before.get(upper).coefficients[variable];
        if (above > 0) {
          steps++;
          long gap = isDark ? (below - 1) * (above - 1) : 0;
          addSum(above, before.get(lower), below, before.get(upper), gap);
        }
      }
    }
  }
}

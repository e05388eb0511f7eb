package dev.stride.core.polyhedral.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Budget;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the solver against all values of two parameters of six bits. */
class ConstraintSolverTest {
  private static final Symbol.Parameter X = new Symbol.Parameter(0, 6, true);
  private static final Symbol.Parameter Y = new Symbol.Parameter(1, 6, true);

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aConflictIsRealAndNoAffineOneIsMissed(boolean hasProducts) {
    int conflicts = 0;
    for (int round = 0; round < 150; round++) {
      List<Constraint> all = Stream.generate(() -> clause(hasProducts)).limit(6).toList();
      WorkLimit steps = new WorkLimit(Budget.unlimited(), Long.MAX_VALUE);
      List<Constraint> conflict = new ConstraintSolver(all, 0, steps).conflictIn(all);
      if (!conflict.isEmpty()) {
        conflicts++;
        assertThat(canHold(conflict)).as("%s", conflict).isFalse();
      } else if (!hasProducts) {
        assertThat(canHold(all)).as("%s", all).isTrue();
      }
    }
    assertThat(conflicts).isBetween(15, 135);
  }

  private Constraint clause(boolean hasProducts) {
    return Constraint.any(
        Stream.generate(() -> relation(hasProducts)).limit(1 + random.nextInt(2)).toList());
  }

  private Constraint relation(boolean hasProducts) {
    Polynomial x = X.toPolynomial();
    Polynomial y = Y.toPolynomial();
    Polynomial number =
        x.times(random.nextInt(-3, 4))
            .plus(y.times(random.nextInt(-3, 4)))
            .plus(x.times(y).times(hasProducts ? random.nextInt(-1, 2) : 0))
            .plus(random.nextInt(-40, 20));
    return Constraint.test(number, Constraint.Sign.values()[random.nextInt(3)]);
  }

  private static boolean canHold(List<Constraint> constraints) {
    return IntStream.range(0, 64 * 64)
        .anyMatch(
            point ->
                constraints.stream()
                    .allMatch(each -> holds(each, point / 64 - 32, point % 64 - 32)));
  }

  private static boolean holds(Constraint constraint, int x, int y) {
    return constraint
        .map(number -> number.substitute(key -> Polynomial.of(key.equals(X) ? x : y)))
        .equals(Constraint.of(true));
  }
}

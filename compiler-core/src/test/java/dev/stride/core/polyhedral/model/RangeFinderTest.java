package dev.stride.core.polyhedral.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.math.Polynomial;
import dev.stride.core.math.Variable;
import dev.stride.core.math.set.PresburgerSet;
import dev.stride.core.math.set.WorkLimit;
import dev.stride.core.support.Budget;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Compares ranges over random domains with the values at all of their points. */
class RangeFinderTest {
  private static final Symbol.Parameter SIZE = new Symbol.Parameter(0, 32, true);
  private static final Symbol.Parameter STRIDE = new Symbol.Parameter(1, 32, true);
  private static final Polynomial I = QuasiAffine.counter(0);
  private static final Polynomial J = QuasiAffine.counter(1);

  private final Random random = new Random(1);
  private final Space space =
      new Space(List.of(SIZE, STRIDE), 2, new WorkLimit(Budget.unlimited(), 1L << 40));
  private final RangeFinder finder = new RangeFinder(space);

  private record Point(long size, long stride, long i, long j) {
    long of(Polynomial number) {
      return number
          .substitute(key -> Polynomial.of(of((Variable) key)))
          .constant()
          .longValueExact();
    }

    private long of(Variable variable) {
      if (variable instanceof Symbol.Counter counter) {
        return counter.depth() == 0 ? i : j;
      } else if (variable instanceof Polynomial.Floor floor) {
        return Math.floorDiv(of(floor.dividend()), floor.divisor().longValueExact());
      } else if (variable instanceof Symbol.MinMax minMax) {
        LongSummaryStatistics all =
            minMax.operands().stream().mapToLong(this::of).summaryStatistics();
        return minMax.isMax() ? all.getMax() : all.getMin();
      } else if (variable instanceof Symbol.Select select) {
        return of(holds(select.condition()) ? select.whenTrue() : select.whenFalse());
      }
      return variable.equals(SIZE) ? size : stride;
    }

    boolean holds(Constraint constraint) {
      if (constraint instanceof Constraint.Relation relation) {
        return Constraint.test(Polynomial.of(of(relation.number())), relation.sign())
            .equals(Constraint.of(true));
      }
      Constraint.Junction junction = (Constraint.Junction) constraint;
      return junction.all()
          ? junction.parts().stream().allMatch(this::holds)
          : junction.parts().stream().anyMatch(this::holds);
    }
  }

  private Polynomial affine() {
    return I.times(random.nextInt(-2, 3))
        .plus(J.times(random.nextInt(-2, 3)))
        .plus(SIZE.toPolynomial().times(random.nextInt(-1, 2)))
        .plus(random.nextInt(-3, 4));
  }

  private Constraint domain() {
    Constraint cut = Constraint.test(affine(), Constraint.Sign.values()[random.nextInt(3)]);
    return Constraint.all(
        List.of(
            Constraint.atLeast(I, Polynomial.ZERO),
            Constraint.atLeast(J, Polynomial.ZERO),
            Constraint.atLeast(SIZE.toPolynomial(), I),
            Constraint.atLeast(SIZE.toPolynomial(), J),
            cut));
  }

  private static NavigableSet<Long> values(Polynomial number, Constraint domain, Point parameters) {
    NavigableSet<Long> values = new TreeSet<>();
    for (int i = 0; i <= parameters.size; i++) {
      for (int j = 0; j <= parameters.size; j++) {
        Point point = new Point(parameters.size, parameters.stride, i, j);
        if (point.holds(domain)) {
          values.add(point.of(number));
        }
      }
    }
    return values;
  }

  @Test
  void rangesHoldEveryValueAndProvenSignsAreTrue() {
    int proven = 0;
    for (int round = 0; round < 300; round++) {
      Constraint domain = domain();
      PresburgerSet set = space.where(PresburgerSet.of(space.everything()), domain);
      Polynomial number = affine().times(STRIDE.toPolynomial()).plus(affine());
      Constraint.Sign sign = Constraint.Sign.values()[round % 3];
      Point at = new Point(random.nextInt(-1, 6), random.nextInt(-4, 5), 0, 0);
      List<RangeFinder.Range> ranges = finder.rangesOf(number, set);
      boolean isProven = at.holds(finder.holdsOn(new Constraint.Relation(number, sign), set));
      for (long value : values(number, domain, at)) {
        RangeFinder.Range hull = RangeFinder.hull(ranges);
        assertThat(at.holds(hull.condition())).isTrue();
        assertThat(value).isBetween(at.of(hull.min()), at.of(hull.max()));
        if (isProven) {
          assertThat(Constraint.test(Polynomial.of(value), sign)).isEqualTo(Constraint.of(true));
          proven++;
        }
      }
    }
    assertThat(proven).isGreaterThan(100);
  }

  @Test
  void exactRangesEndAtValuesThatAreTaken() {
    int compared = 0;
    for (int round = 0; round < 300; round++) {
      Constraint domain = domain();
      Polynomial number = affine();
      List<RangeFinder.Range> ranges =
          finder.exactRangesOf(number, space.where(PresburgerSet.of(space.everything()), domain));
      Point at = new Point(random.nextInt(-1, 6), 0, 0, 0);
      NavigableSet<Long> values = values(number, domain, at);
      if (ranges != null && !(ranges.isEmpty() && values.isEmpty())) {
        RangeFinder.Range hull = RangeFinder.hull(ranges);
        assertThat(at.holds(hull.condition())).isEqualTo(!values.isEmpty());
        if (!values.isEmpty()) {
          assertThat(at.of(hull.min())).isEqualTo(values.first());
          assertThat(at.of(hull.max())).isEqualTo(values.last());
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(30);
  }
}

package dev.stride.core.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds every range of four bits, and every pair of them, against its set of values. */
class ConstantRangeTest {
  private static final int WIDTH = 4;
  private static final int VALUES = 1 << WIDTH;
  private static final List<ConstantRange> ALL =
      IntStream.range(0, VALUES * VALUES)
          .mapToObj(
              both ->
                  ConstantRange.halfOpen(
                      WIDTH, BigInteger.valueOf(both / VALUES), BigInteger.valueOf(both % VALUES)))
          .toList();

  private static IntStream valuesOf(ConstantRange range) {
    return IntStream.range(0, VALUES).filter(value -> range.contains(BigInteger.valueOf(value)));
  }

  private static int maskOf(IntStream values) {
    return values
        .map(value -> 1 << (value & (VALUES - 1)))
        .reduce(0, (left, right) -> left | right);
  }

  private static int maskOf(ConstantRange range) {
    return maskOf(valuesOf(range));
  }

  @Test
  void aRangeHoldsWhatLiesBetweenItsEnds() {
    for (int both = 0; both < ALL.size(); both++) {
      int first = both / VALUES;
      int count = Math.floorMod(both - first - 1, VALUES) + 1;
      assertThat(maskOf(ALL.get(both))).isEqualTo(maskOf(IntStream.range(first, first + count)));
      assertThat(ALL.get(both).isFull()).isEqualTo(count == VALUES);
    }
    assertThat(ALL.get(3 * VALUES + 9)).hasToString("[3,-7)");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void hullsAreTight(boolean signed) {
    for (ConstantRange range : ALL) {
      int[] numbers =
          valuesOf(range)
              .map(value -> (signed && value >= VALUES / 2) ? value - VALUES : value)
              .sorted()
              .toArray();
      assertThat(range.hull(signed))
          .isEqualTo(
              new Interval(
                  BigInteger.valueOf(numbers[0]), BigInteger.valueOf(numbers[numbers.length - 1])));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void setOperationsLoseNothingAndAreExactWhereTheyCanBe(boolean signed) {
    Map<ConstantRange, Integer> masks =
        ALL.stream()
            .distinct()
            .collect(Collectors.toMap(range -> range, ConstantRangeTest::maskOf));
    Set<Integer> ranges = Set.copyOf(masks.values());
    masks.forEach(
        (left, first) ->
            masks.forEach(
                (right, second) -> {
                  check(masks.get(left.intersect(right, signed)), first & second, ranges);
                  check(masks.get(left.union(right, signed)), first | second, ranges);
                }));
  }

  private static void check(int actual, int exact, Set<Integer> ranges) {
    if ((exact & ~actual) != 0 || (ranges.contains(exact) && actual != exact)) {
      throw new AssertionError("%x stands for %x".formatted(actual, exact));
    }
  }

  @Test
  void trailingZerosDropOnlyOtherValues() {
    for (ConstantRange range : ALL) {
      ConstantIntRanges aligned = ConstantIntRanges.of(range).withTrailingZeros(2);
      assertThat(valuesOf(range).filter(value -> value % 4 == 0))
          .allMatch(value -> aligned.contains(BigInteger.valueOf(value)));
    }
    assertThat(ConstantIntRanges.full(WIDTH).withTrailingZeros(2).unsigned()).hasToString("[0,-3)");
  }
}

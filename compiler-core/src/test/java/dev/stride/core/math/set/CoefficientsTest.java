package dev.stride.core.math.set;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds both forms of the vector against plain big integers, around the edge between them. */
class CoefficientsTest {
  private static final long[] NUMBERS = {
    0,
    0,
    1,
    -1,
    2,
    -6,
    46_341,
    Integer.MAX_VALUE,
    -Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1L << 31,
    Long.MAX_VALUE
  };

  private final Random random = new Random(1);

  private BigInteger number() {
    return BigInteger.valueOf(NUMBERS[random.nextInt(NUMBERS.length)]);
  }

  private static void assertHolds(Coefficients vector, IntFunction<BigInteger> expected) {
    assertThat(vector)
        .isEqualTo(Coefficients.of(3, expected))
        .hasSameHashCodeAs(Coefficients.of(3, expected));
    BigInteger divisor = BigInteger.ZERO;
    for (int index = 0; index < 3; index++) {
      BigInteger number = expected.apply(index);
      assertThat(vector.get(index)).isEqualTo(number);
      assertThat(vector.sign(index)).isEqualTo(number.signum());
      assertThat(vector.isLarge(index)).isEqualTo(number.abs().compareTo(BigInteger.ONE) > 0);
      divisor = divisor.gcd(number);
    }
    assertThat(vector.gcd()).isEqualTo(divisor);
  }

  @Test
  void sumsAndQuotientsAreExact() {
    for (int count = 0; count < 5000; count++) {
      List<BigInteger> left = Stream.generate(this::number).limit(3).toList();
      List<BigInteger> right = Stream.generate(this::number).limit(3).toList();
      BigInteger factor = number();
      BigInteger divisor = number().abs().max(BigInteger.ONE);
      Coefficients vector = Coefficients.of(3, left::get);
      assertHolds(
          vector.plus(Coefficients.of(3, right::get), factor),
          index -> left.get(index).add(right.get(index).multiply(factor)));
      assertHolds(
          vector.floorDiv(divisor),
          index -> left.get(index).subtract(left.get(index).mod(divisor)).divide(divisor));
    }
  }
}

package dev.stride.core.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

class FloatFormatTest {
  @Test
  void roundsAsTheHardwareDoes() {
    FloatFormat single = FloatFormat.ieee(8, 23);
    Random random = new Random(1);
    for (int count = 0; count < 5000; count++) {
      // Few bits make ties, and the exponents reach from below the least number to past the
      // largest.
      double value =
          Math.scalb((double) (random.nextInt(1 << 27) - (1 << 26)), random.nextInt(300) - 190);
      BigInteger bits = single.fromDouble(value);
      assertThat(bits.intValue()).isEqualTo(Float.floatToRawIntBits((float) value));
      assertThat(single.toDouble(bits)).isEqualTo((double) (float) value);
    }
  }

  @ParameterizedTest
  @org.junit.jupiter.params.provider.EnumSource(
      value = FloatFormat.Style.class,
      mode = org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE,
      names = "EXPLICIT_ONE")
  void everyNumberOfASmallFormatRoundsToItself(FloatFormat.Style style) {
    FloatFormat format = FloatFormat.of(4, style == FloatFormat.Style.POWERS_OF_TWO ? 0 : 3, style);
    for (int pattern = 0; pattern < 1 << format.width(); pattern++) {
      double value = format.toDouble(BigInteger.valueOf(pattern));
      if (!Double.isNaN(value)) {
        assertThat(format.fromDouble(value)).isEqualTo(BigInteger.valueOf(pattern));
      }
    }
  }
}

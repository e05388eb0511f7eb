package dev.stride.core.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NarrowFloatTest {
  @Test
  void everySixteenBitPatternSurvivesWidening() {
    for (NarrowFloat format : List.of(NarrowFloat.HALF, NarrowFloat.BFLOAT)) {
      for (long bits = 0; bits < 1 << 16; bits++) {
        assertThat(format.narrowExactly(format.widen(bits)).orElse(-1)).isEqualTo(bits);
        assertThat(format.narrowExactly(format.widen(bits) + 1).isPresent()).isFalse();
      }
    }
  }

  @Property(seed = "1", tries = 5000)
  void singlePrecisionAgreesWithJava(@ForAll Random random) {
    int bits = random.nextInt() & (random.nextBoolean() ? -1 : 0x807FFFFF);
    float value = Float.intBitsToFloat(bits);
    long wide = NarrowFloat.SINGLE.widen(Integer.toUnsignedLong(bits));
    assertThat(Double.valueOf(Double.longBitsToDouble(wide))).isEqualTo(Double.valueOf(value));
    assertThat(NarrowFloat.SINGLE.narrowExactly(wide)).hasValue(Integer.toUnsignedLong(bits));
  }

  @ParameterizedTest
  @CsvSource({
    "1.0, 0x3C00",
    "-2.0, 0xC000",
    "65504, 0x7BFF",
    "0x1p-24, 1",
    "65536, -1",
    "0x1p-25, -1",
    "0.1, -1"
  })
  void halfPrecisionHoldsWhatItShould(String value, long bits) {
    long wide = Double.doubleToRawLongBits(Double.parseDouble(value));
    assertThat(NarrowFloat.HALF.narrowExactly(wide).orElse(-1)).isEqualTo(bits);
  }
}

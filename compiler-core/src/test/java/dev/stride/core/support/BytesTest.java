package dev.stride.core.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BytesTest {
  private static byte[] randomText(Random random) {
    byte[] bytes = new byte[random.nextInt(30)];
    for (int index = 0; index < bytes.length; index++) {
      bytes[index] =
          (byte) (random.nextInt(5) == 0 ? random.nextInt(256) : 'a' + random.nextInt(26));
    }
    return bytes;
  }

  private static int firstWhere(byte[] bytes, int from, IntPredicate test) {
    return IntStream.range(from, bytes.length)
        .filter(at -> test.test(bytes[at]))
        .findFirst()
        .orElse(bytes.length);
  }

  @Property(seed = "1", tries = 5000)
  void scansAgreeWithPlainLoops(@ForAll Random random) {
    byte[] bytes = randomText(random);
    int from = random.nextInt(bytes.length + 1);
    assertThat(Bytes.skipLowerCase(bytes, from))
        .isEqualTo(firstWhere(bytes, from, c -> c < 'a' || c > 'z'));
    assertThat(Bytes.skipPlain(bytes, from))
        .isEqualTo(firstWhere(bytes, from, c -> c == '$' || !Characters.isName((byte) c)));
    assertThat(Bytes.indexOfEither(bytes, from, 'a', '\n'))
        .isEqualTo(firstWhere(bytes, from, c -> c == 'a' || c == '\n'));
    assertThat(Bytes.indexOfQuoteOrUnprintable(bytes, from))
        .isEqualTo(firstWhere(bytes, from, c -> c == '"' || c < ' ' || c > '~'));
  }

  @Property(seed = "2")
  void aSliceIsTheSameWhereverItLies(@ForAll Random random) {
    byte[] text = randomText(random);
    int from = random.nextInt(text.length + 1);
    int length = random.nextInt(text.length - from + 1);
    byte[] copy = Arrays.copyOfRange(text, from, from + length);
    assertThat(Bytes.hash(copy, 0, length)).isEqualTo(Bytes.hash(text, from, length));
    assertThat(equal(copy, text, from)).isTrue();
    if (length > 0) {
      copy[random.nextInt(length)]++;
      assertThat(equal(copy, text, from)).isFalse();
    }
  }

  private static boolean equal(byte[] whole, byte[] text, int from) {
    return Bytes.head(whole, 0, whole.length) == Bytes.head(text, from, whole.length)
        && Bytes.equalAfterHead(whole, 0, text, from, whole.length);
  }

  @Property(seed = "3", tries = 5000)
  void numbersPrintInDecimal(@ForAll Random random) {
    long number = random.nextLong() >> random.nextInt(Long.SIZE);
    assertThat(
            new TextBuffer(Budget.unlimited(), 0).append(number).append(' ').appendUnsigned(number))
        .hasToString(number + " " + Long.toUnsignedString(number));
  }
}

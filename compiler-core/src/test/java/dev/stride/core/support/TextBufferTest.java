package dev.stride.core.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextBufferTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 5, TextBuffer.CHUNK, 1 << 30})
  void itHoldsWhatAStringBuilderDoes(int expectedLength) {
    Random random = new Random(expectedLength);
    Budget budget = Budget.unlimited();
    TextBuffer text = new TextBuffer(budget, expectedLength);
    StringBuilder twin = new StringBuilder();
    while (twin.length() < 60 * TextBuffer.CHUNK) {
      appendToBoth(text, twin, random);
    }
    assertThat(text.length()).isEqualTo(twin.length());
    assertThat(text.toString()).isEqualTo(twin.toString());
    assertThat(text.substring(70_001)).isEqualTo(twin.substring(70_001));
    ByteBuffer joined = ByteBuffer.allocate(text.length());
    text.chunks().forEach(joined::put);
    assertThat(joined.array()).isEqualTo(twin.toString().getBytes(UTF_8));
    assertThat(text.chunks()).allMatch(chunk -> chunk.capacity() <= TextBuffer.CHUNK);
    assertThat(budget.memoryUsed())
        .isEqualTo(text.capacity())
        .isLessThan(text.length() + TextBuffer.CHUNK);
    text.discard();
    assertThat(budget.memoryUsed()).isZero();
  }

  private static void appendToBoth(TextBuffer text, StringBuilder twin, Random random) {
    int count = random.nextInt(random.nextInt(20_000) == 0 ? 3 * TextBuffer.CHUNK : 12);
    long number = random.nextLong() >> random.nextInt(Long.SIZE);
    String word = Long.toString(number, 36).repeat(count / 4);
    int from = random.nextInt(twin.length() + 1);
    int to = Math.min(twin.length(), from + count);
    switch (random.nextInt(6)) {
      case 0 -> text.append('x').append(word);
      case 1 -> text.append('x').appendUnicode(word);
      case 2 -> {
        text.append(number);
        twin.append(number);
        return;
      }
      case 3 -> {
        text.spaces(count);
        twin.append(" ".repeat(count));
        return;
      }
      default -> {
        text.append(text, from, to - from);
        twin.append(twin.substring(from, to));
        return;
      }
    }
    twin.append('x').append(word);
  }

  @Test
  void aCharacterMayLieAcrossTwoChunks() {
    TextBuffer text = new TextBuffer(Budget.unlimited(), 0).spaces(TextBuffer.CHUNK - 1);
    assertThat(text.appendUnicode("é").toString().strip()).isEqualTo("é");
  }

  @Test
  void aLongTextStopsAtTheDeadline() {
    long[] now = {0};
    TextBuffer text =
        new TextBuffer(new Budget(10, Long.MAX_VALUE, all -> true, () -> now[0]++), 0);
    assertThatThrownBy(() -> text.spaces(1 << 30)).isInstanceOf(DeadlineException.class);
    assertThat(text.capacity()).isLessThanOrEqualTo(10L * TextBuffer.CHUNK);
  }
}

package dev.stride.core.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class TextBufferTest {
  @Test
  void itDoesNotStartACopyThatWouldOutlastTheDeadline() {
    Budget budget = new Budget(System.nanoTime() + TimeUnit.SECONDS.toNanos(2), Long.MAX_VALUE);
    TextBuffer text = new TextBuffer(budget, 0);
    assertThatThrownBy(() -> text.spaces(1 << 30)).isInstanceOf(DeadlineException.class);
    assertThat(text.bytes()).isEmpty();
  }

  @Test
  void withTimeToSpareItGrows() {
    assertThat(new TextBuffer(Budget.unlimited(), 0).spaces(40 << 20).length()).isEqualTo(40 << 20);
  }
}

package dev.stride.service.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairQueueTest {
  private final FairQueue<Character, String> queue = new FairQueue<>();

  private void add(String... jobs) {
    Stream.of(jobs).forEach(job -> queue.add(job.charAt(0), job));
  }

  @Test
  void flowsTakeTurnsAndEachKeepsItsOrder() {
    add("a1", "a2", "a3", "b1", "b2", "c1");
    List<String> order = new ArrayList<>();
    for (String job = queue.start(); job != null; job = queue.start()) {
      order.add(job);
      queue.finished(job.charAt(0));
    }
    assertThat(order).containsExactly("a1", "b1", "c1", "a2", "b2", "a3");
  }

  @Test
  void aFlowOfLongJobsGetsNoSecondWorkerWhileAnotherHasNone() {
    add("a1", "a2", "b1", "b2", "b3");
    assertThat(queue.start()).isEqualTo("a1");
    for (String job : List.of("b1", "b2", "b3")) {
      assertThat(queue.start()).isEqualTo(job);
      queue.finished('b');
    }
    assertThat(queue.start()).isEqualTo("a2");
  }

  @Test
  void aJobThatIsRemovedNeverStarts() {
    add("a1", "b1");
    assertThat(List.of(queue.remove('a', "a1"), queue.remove('a', "a1")))
        .containsExactly(true, false);
    assertThat(queue.start()).isEqualTo("b1");
    assertThat(queue.start()).isNull();
  }
}

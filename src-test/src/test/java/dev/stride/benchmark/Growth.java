package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.support.Budget;
import dev.stride.testing.Core;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;

/**
 * For each pass, what ten times the input costs from text to text: in processor time of the
 * compiling thread, and in bytes that it allocates. Of the styles of loop, the worst counts.
 */
final class Growth {
  private static final int ROUNDS = 7;
  private static final long LONGEST_RUN_SECONDS = 10;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private enum Shape {
    FUNCTIONS,
    LENGTH,
    DEPTH;

    String module(LoopStyle style, int scale) {
      return switch (this) {
        case FUNCTIONS -> style.module(50 * scale, 1, 2);
        case LENGTH -> style.module(1, 50 * scale, 2);
        case DEPTH -> style.module(1, 1, 20 * scale);
      };
    }
  }

  private record Cost(double time, double memory) {
    static final Cost ENDLESS = new Cost(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    Cost with(Cost other, DoubleBinaryOperator operator) {
      return new Cost(
          operator.applyAsDouble(time, other.time), operator.applyAsDouble(memory, other.memory));
    }
  }

  private Growth() {}

  static void measure() {
    System.out.printf("%-28s time, memory for 10x: %s%n", "pass", List.of(Shape.values()));
    PassRegistry.STANDARD.all().forEach(Growth::measure);
  }

  static void measure(PassDefinition pass) {
    System.out.printf("%-28s", pass.name());
    for (Shape shape : Shape.values()) {
      Cost worst =
          Stream.of(LoopStyle.values())
              .filter(style -> pass.languages().contains(style.language))
              .map(style -> factor(style, shape, style.pipelineFor(pass.name())))
              .reduce((left, right) -> left.with(right, Math::max))
              .orElseThrow();
      System.out.printf(" | %6.1f %6.1f", worst.time, worst.memory);
    }
    System.out.println();
  }

  /** The least of several rounds, in each of which the small input runs ten times. */
  private static Cost factor(LoopStyle style, Shape shape, String passes) {
    CompileJob small = Core.job(shape.module(style, 1), null, passes);
    CompileJob large = Core.job(shape.module(style, 10), null, passes);
    Cost leastSmall = Cost.ENDLESS;
    Cost leastLarge = Cost.ENDLESS;
    long start = System.nanoTime();
    for (int round = 0; round == 0 || wantsMore(round, System.nanoTime() - start); round++) {
      leastSmall = leastSmall.with(cost(small, 10), Math::min);
      leastLarge = leastLarge.with(cost(large, 1), Math::min);
    }
    return leastLarge.with(leastSmall, (more, less) -> 10 * more / less);
  }

  private static boolean wantsMore(int rounds, long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(nanos) < (rounds < ROUNDS ? 3000 : 300);
  }

  private static Cost cost(CompileJob job, int times) {
    long time = THREADS.getCurrentThreadCpuTime();
    long memory = THREADS.getCurrentThreadAllocatedBytes();
    for (int run = 0; run < times; run++) {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LONGEST_RUN_SECONDS);
      if (new Compilation(job, new Budget(deadline, 1L << 30)).run()
          instanceof CompileResult.Failure failure) {
        assertThat(failure.cause()).as("%s", failure.diagnostics()).isEqualTo(CompileResult.Cause.TIMEOUT);
        return Cost.ENDLESS;
      }
    }
    return new Cost(
        THREADS.getCurrentThreadCpuTime() - time,
        THREADS.getCurrentThreadAllocatedBytes() - memory);
  }
}

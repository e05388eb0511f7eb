package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.stride.core.ir.Language;
import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.CompileResult;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.support.Budget;
import dev.stride.testing.Core;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * For each pass, what ten times the input costs from text to text: in processor time of the
 * compiling thread, and in bytes that it allocates. Of the styles of loop, the worst counts.
 */
final class Growth {
  private static final int ROUNDS = 11;
  private static final long LONGEST_RUN_SECONDS = 10;
  private static final long SECONDS_FOR_ROUNDS = 2;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private enum Shape {
    FUNCTIONS,
    LENGTH,
    DEPTH;

    String module(LoopStyle style, int scale) {
      return switch (this) {
        case FUNCTIONS -> style.module(100 * scale, 1, 2);
        case LENGTH -> style.module(1, 100 * scale, 2);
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
    for (PassDefinition pass : PassRegistry.STANDARD.all()) {
      new TreeSet<>(pass.languages()).forEach(language -> measure(pass, language));
    }
  }

  private static void measure(PassDefinition pass, Language language) {
    System.out.printf("%-28s %s", pass.name(), language.spelling());
    for (Shape shape : Shape.values()) {
      Cost worst =
          Stream.of(LoopStyle.values())
              .filter(style -> style.language == language)
              .map(style -> factor(style, shape, style.pipelineFor(pass.name())))
              .reduce((left, right) -> left.with(right, Math::max))
              .orElseThrow();
      System.out.printf(" | %6.1f %6.1f", worst.time, worst.memory);
    }
    System.out.println();
  }

  /** The median of several rounds, in each of which the small input runs ten times. */
  private static Cost factor(LoopStyle style, Shape shape, String passes) {
    CompileJob small = Core.job(shape.module(style, 1), null, passes);
    CompileJob large = Core.job(shape.module(style, 10), null, passes);
    List<Cost> factors = new ArrayList<>();
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS_FOR_ROUNDS);
    while (factors.size() < ROUNDS && System.nanoTime() < end) {
      Cost larger = cost(large, 1);
      if (larger.equals(Cost.ENDLESS)) {
        return larger;
      }
      factors.add(larger.with(cost(small, 10), (more, less) -> 10 * more / less));
    }
    return new Cost(median(factors, Cost::time), median(factors, Cost::memory));
  }

  private static double median(List<Cost> costs, ToDoubleFunction<Cost> part) {
    return costs.stream().mapToDouble(part).sorted().toArray()[costs.size() / 2];
  }

  private static Cost cost(CompileJob job, int times) {
    long time = THREADS.getCurrentThreadCpuTime();
    long memory = THREADS.getCurrentThreadAllocatedBytes();
    for (int run = 0; run < times; run++) {
      long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(LONGEST_RUN_SECONDS);
      if (new Compilation(job, new Budget(deadline, 1L << 30)).run()
          instanceof CompileResult.Failure failure) {
        assertThat(failure.diagnostics().get(0).code()).isIn("timeout", "too-large");
        return Cost.ENDLESS;
      }
    }
    return new Cost(
        THREADS.getCurrentThreadCpuTime() - time,
        THREADS.getCurrentThreadAllocatedBytes() - memory);
  }
}

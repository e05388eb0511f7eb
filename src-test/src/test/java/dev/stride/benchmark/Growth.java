package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.core.support.Budget;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleBinaryOperator;
import java.util.function.ToDoubleFunction;

/**
 * For each pass, what ten times the input costs from text to text: in processor time of the
 * compiling thread, and in bytes that it allocates. Of the styles of loop, the worst counts.
 */
final class Growth {
  private static final int SMALL = 200;
  private static final int ROUNDS = 11;
  private static final long LONGEST_RUN_SECONDS = 10;
  private static final long SECONDS_FOR_ROUNDS = 2;
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private record Cost(double time, double memory) {
    static final Cost ENDLESS = new Cost(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    Cost with(Cost other, DoubleBinaryOperator operator) {
      return new Cost(
          operator.applyAsDouble(time, other.time), operator.applyAsDouble(memory, other.memory));
    }
  }

  private Growth() {}

  static void measure() {
    System.out.printf(
        "%-28s time, memory for 10x: functions | length | depth | the other shape that grows most%n",
        "pass");
    for (Language language : Language.values()) {
      Shape.passesFor(language).forEach(pass -> measure(pass, language));
    }
  }

  private static void measure(String pass, Language language) {
    System.out.printf("%-28s %s", pass, language.spelling());
    Map<Shape, Cost> factors = new HashMap<>();
    Shape.ALL.stream()
        .filter(shape -> shape.language() == language)
        .forEach(shape -> factors.put(shape, factor(shape, pass)));
    for (String direction : List.of("-functions", "-length", "-depth")) {
      Cost worst =
          factors.keySet().stream()
              .filter(shape -> shape.name().endsWith(direction))
              .toList()
              .stream()
              .map(factors::remove)
              .reduce((left, right) -> left.with(right, Math::max))
              .orElseThrow();
      System.out.printf(" | %6.1f %6.1f", worst.time, worst.memory);
    }
    Map.Entry<Shape, Cost> worst =
        Collections.max(
            factors.entrySet(), Map.Entry.comparingByValue(Comparator.comparing(Cost::time)));
    System.out.printf(
        " | %6.1f %6.1f %s%n",
        worst.getValue().time, worst.getValue().memory, worst.getKey().name());
  }

  /** The median of several rounds, in each of which the small input runs ten times. */
  private static Cost factor(Shape shape, String pass) {
    CompileJob small = shape.job(SMALL, pass, Option.STRUCTURED);
    CompileJob large = shape.job(10 * SMALL, pass, Option.STRUCTURED);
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

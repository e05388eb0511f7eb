package dev.stride.benchmark;

import dev.stride.core.ir.Language;
import dev.stride.core.pipeline.Compilation;
import dev.stride.core.pipeline.CompileJob;
import dev.stride.core.pipeline.PassRegistry;
import dev.stride.core.pipeline.Pipeline;
import dev.stride.core.rewrite.PassDefinition;
import dev.stride.core.support.Budget;
import dev.stride.core.support.SourceText;
import dev.stride.testing.Core;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Stops each pass at several points of a slow input, and reports how long its thread went on. That
 * is processor time, so neither other programs nor the garbage collector count.
 */
final class Deadlines {
  private static final int POINTS = 5;
  private static final long LONGEST_WAIT_MILLIS = 1500;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private Deadlines() {}

  static void measure() throws InterruptedException {
    Map<Language, List<String>> inputs =
        Map.of(
            Language.LLVM,
                List.of(
                    Inputs.oneFunction(4000),
                    Core.ir(Inputs.oneFunction(4000), "mem2reg"),
                    Inputs.arrayNests(600)),
            Language.MLIR, List.of(Inputs.mlirLoops(4000)));
    for (PassDefinition pass : PassRegistry.STANDARD.all()) {
      double worst = 0;
      for (Language language : pass.languages()) {
        for (String ir : inputs.get(language)) {
          long start = System.nanoTime();
          worst = Math.max(worst, overrun(ir, pass, LONGEST_WAIT_MILLIS));
          long millis =
              Math.min(
                  LONGEST_WAIT_MILLIS, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
          for (int point = 1; point < POINTS; point++) {
            worst = Math.max(worst, overrun(ir, pass, millis * point / POINTS + 1));
          }
        }
      }
      System.out.printf("%-28s goes on for at most %6.1f ms%n", pass.name(), 1000 * worst);
    }
  }

  private static double overrun(String ir, PassDefinition pass, long millis)
      throws InterruptedException {
    Budget budget = new Budget(System.nanoTime() + TimeUnit.HOURS.toNanos(1), 1L << 30);
    CompileJob job =
        new CompileJob(
            SourceText.of(ir),
            "input",
            null,
            Pipeline.parse(List.of(pass.name()), PassRegistry.STANDARD),
            Set.of());
    AtomicLong end = new AtomicLong();
    Runnable work =
        () -> {
          new Compilation(job, budget).run();
          end.set(THREADS.getCurrentThreadCpuTime());
        };
    Thread worker = new Thread(null, work, "worker", 16 << 20);
    worker.start();
    worker.join(millis);
    budget.cancel();
    long stopped = THREADS.getThreadCpuTime(worker.getId());
    worker.join();
    return stopped < 0 ? 0 : (end.get() - stopped) / 1e9;
  }
}

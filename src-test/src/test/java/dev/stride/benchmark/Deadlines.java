package dev.stride.benchmark;

import dev.stride.core.driver.CompareTask;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.Option;
import dev.stride.core.driver.PassRegistry;
import dev.stride.core.driver.RunTask;
import dev.stride.core.driver.Task;
import dev.stride.core.interpret.data.FunctionRun;
import dev.stride.core.pass.PassDefinition;
import dev.stride.core.support.Budget;
import dev.stride.core.validate.ValidationOptions;
import dev.stride.testing.Core;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Stops each pass and each kind of task at several points of a slow input, and reports how long its
 * thread went on. That is processor time, so neither other programs nor the garbage collector
 * count.
 */
final class Deadlines {
  private static final int POINTS = 5;
  private static final long LONGEST_WAIT_MILLIS = 1500;
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private static final String ENDLESS =
      "define void @endless() {\n  br label %again\nagain:\n  br label %again\n}\n";

  private Deadlines() {}

  static void measure() throws InterruptedException {
    for (PassDefinition pass : PassRegistry.STANDARD.all()) {
      List<Function<Budget, Task>> tasks = new ArrayList<>();
      for (LoopStyle style : LoopStyle.values()) {
        if (pass.languages().contains(style.language)) {
          for (String ir : List.of(style.module(1, 2000, 2), style.module(1, 10, 200))) {
            CompileJob job = Core.job(ir, null, style.pipelineFor(pass.name()));
            tasks.add(budget -> new Compilation(job, budget));
          }
        }
      }
      report(pass.name(), tasks);
    }
    measureExecution();
  }

  private static void measureExecution() throws InterruptedException {
    String ir = LoopStyle.ARRAYS.module(200, 20, 3) + ENDLESS;
    CompileJob before = Core.job(ir, "before");
    CompileJob after = Core.job(Core.ir(ir, Core.CLEANUP), "after");
    CompileJob validated = Core.job(ir, null, Core.CLEANUP, Option.VALIDATE);
    FunctionRun.Request order = new FunctionRun.Request("endless", List.of(), List.of(), true);
    report("/v1/run", List.of(budget -> new RunTask(before, order, budget)));
    report(
        "/v1/compare",
        List.of(budget -> new CompareTask(before, after, ValidationOptions.DEFAULT, budget)));
    report("validate", List.of(budget -> new Compilation(validated, budget)));
  }

  private static void report(String name, List<Function<Budget, Task>> tasks)
      throws InterruptedException {
    double worst = 0;
    for (Function<Budget, Task> task : tasks) {
      long start = System.nanoTime();
      worst = Math.max(worst, overrun(task, LONGEST_WAIT_MILLIS));
      long millis =
          Math.min(LONGEST_WAIT_MILLIS, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
      for (int point = 1; point < POINTS; point++) {
        worst = Math.max(worst, overrun(task, millis * point / POINTS + 1));
      }
    }
    System.out.printf("%-28s goes on for at most %6.1f ms%n", name, 1000 * worst);
  }

  private static double overrun(Function<Budget, Task> task, long millis)
      throws InterruptedException {
    Budget budget = new Budget(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis), 1L << 30);
    AtomicLong end = new AtomicLong();
    Runnable work =
        () -> {
          task.apply(budget).run();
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

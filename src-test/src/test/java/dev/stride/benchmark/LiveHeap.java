package dev.stride.benchmark;

import com.sun.management.ThreadMXBean;
import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileJob;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.ir.Language;
import dev.stride.core.support.Budget;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.util.List;
import java.util.Map;

/**
 * Holds what a compilation keeps alive against what it has told its budget. It stands in for the
 * budget's clock, and collects garbage there whenever the compilation has allocated a third more.
 * So it needs a JVM in which nothing else runs.
 */
final class LiveHeap {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final List<MemoryPoolMXBean> POOLS =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP)
          .toList();

  /** Below this, what the JVM itself keeps would decide the ratio. */
  private static final long LEAST = 1 << 20;

  private static final int COUNT = 2000;
  private static final long MEMORY_LIMIT = 64 << 20;

  private final long heapBefore = live();
  private final long allocatedBefore = THREADS.getCurrentThreadAllocatedBytes();
  private long nextSample = 2 * LEAST;
  private long granted;
  private double worst;

  private LiveHeap() {}

  /** Each argument is a shape, a count, a pass and any options. Prints a ratio for each. */
  public static void main(String[] cases) {
    for (String each : cases) {
      List<String> words = List.of(each.split(" ", -1));
      Option[] options = words.stream().skip(3).map(Option::valueOf).toArray(Option[]::new);
      Shape shape = Shape.named(words.get(0));
      System.out.println(overBudget(shape, Integer.parseInt(words.get(1)), words.get(2), options));
    }
  }

  /** Prints for each pass the worst ratio over all shapes, with and without options. */
  static void measure() {
    Option[] all = {Option.STRUCTURED, Option.REMARKS, Option.SNAPSHOTS, Option.VALIDATE};
    System.out.printf("%-28s live heap over budget: plain | with all options%n", "pass");
    for (Language language : Language.values()) {
      for (String pass : Shape.passesFor(language)) {
        System.out.printf(
            "%-28s %s | %-25s | %s%n",
            pass, language.spelling(), worst(language, pass), worst(language, pass, all));
      }
    }
  }

  private static String worst(Language language, String pass, Option... options) {
    return Shape.ALL.stream()
        .filter(shape -> shape.language() == language)
        .map(shape -> Map.entry(shape.name(), overBudget(shape, COUNT, pass, options)))
        .max(Map.Entry.comparingByValue())
        .map(worst -> "%.2f %s".formatted(worst.getValue(), worst.getKey()))
        .orElseThrow();
  }

  /** A small module goes first, so that what classes keep once they are loaded does not count. */
  private static double overBudget(Shape shape, int count, String pass, Option... options) {
    new Compilation(shape.job(20, pass, options), Budget.unlimited()).run();
    return overBudget(shape.job(count, pass, options), MEMORY_LIMIT);
  }

  /** The most that the live heap ever is, over the most that the budget had asked for by then. */
  static double overBudget(CompileJob job, long memoryLimit) {
    LiveHeap heap = new LiveHeap();
    CompileResult result =
        new Compilation(job, new Budget(1, memoryLimit, heap::grant, heap::watch)).run();
    try {
      heap.sample();
    } finally {
      Reference.reachabilityFence(result);
    }
    if (result instanceof CompileResult.Failure failure
        && !failure.diagnostics().get(0).code().equals("too-large")) {
      throw new AssertionError(failure.message(), failure.exception());
    }
    return heap.worst;
  }

  private boolean grant(long bytes) {
    granted = Math.max(granted, bytes);
    return true;
  }

  private long watch() {
    long allocated = THREADS.getCurrentThreadAllocatedBytes() - allocatedBefore;
    if (allocated >= nextSample) {
      nextSample = allocated + allocated / 3;
      sample();
    }
    return 0;
  }

  private void sample() {
    worst = Math.max(worst, (double) (live() - heapBefore) / Math.max(LEAST, granted));
  }

  private static long live() {
    System.gc();
    // The present use would include the whole buffer of any thread that has allocated since.
    return POOLS.stream().mapToLong(pool -> pool.getCollectionUsage().getUsed()).sum();
  }
}

package dev.stride.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stride.core.driver.Compilation;
import dev.stride.core.driver.CompileResult;
import dev.stride.core.driver.Option;
import dev.stride.core.support.Budget;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Counts work by how often the budget reads its clock, which does not depend on the machine. */
class GrowthTest {
  @ParameterizedTest
  @CsvSource({
    "arrays-functions, 400, print<cfg>",
    "calls, 400, print<cfg>",
    "arrays-length, 400, polly-canonicalize",
    "nests, 32, polly-opt",
    "globals, 300, print<polly-detect>",
    "globals, 300, print<da><no-pairs>",
    "nests, 200, print<da><no-pairs>",
    "memref-globals, 300, print<da><no-pairs>",
    "constant-tables, 400, builtin.module(func.func(canonicalize))",
    "insertions, 500, canonicalize",
    "index-symbols, 500, canonicalize",
    "index-terms, 500, canonicalize",
    "applications, 500, canonicalize",
  })
  void eightTimesTheInputIsAtMostTwelveTimesTheWork(String name, int count, String pass) {
    Shape shape = Shape.named(name);
    // The clock is read only now and then, so each count may be one too low.
    assertThat(work(shape, 8 * count, pass))
        .isGreaterThan(12)
        .isLessThanOrEqualTo(12 * (work(shape, count, pass) + 1));
  }

  private static long work(Shape shape, int count, String pass) {
    long[] readings = {0};
    Budget budget = new Budget(Long.MAX_VALUE, Long.MAX_VALUE, all -> true, () -> readings[0]++);
    assertThat(new Compilation(shape.job(count, pass, Option.STRUCTURED), budget).run())
        .isInstanceOf(CompileResult.Success.class);
    return readings[0];
  }
}

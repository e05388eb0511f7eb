package dev.stride.polyhedral.nest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts generated kernels into a C file, with the cases that {@code nests/driver.c} runs. */
final class NestProgram {
  private static final String OPENING =
      """
      typedef unsigned long long U64;
      struct kernel { int seed; U64 (*call)(char **, const int *); const int (*cases)[10]; };
      unsigned notes;
      __attribute__((noinline)) void note(int value) { notes = notes * 31 + value; }
      void *calloc(unsigned long, unsigned long);
      """;

  /** The probe is for the interpreter, which notices if sizes beyond the cases go wrong. */
  private static final String CALLERS =
      """
      static U64 call#(char **a, const int *c) {
        return kernel#((void *)a[0], (void *)a[1], (void *)a[2], (void *)a[3], c[4], c[5], c[6], c[7], c[8], c[9]);
      }
      U64 probe#(long n, long m, long k, long p, long s) {
        char *a = (char *)calloc(4 << 18, 1) + (1 << 16);
        return kernel#((void *)a, (void *)(a + (1 << 18)), (void *)(a + (2 << 18)), (void *)(a + (3 << 18)), n, m, k, p, s, 0);
      }
      """;

  private static final int CASES = 15;

  /** The bytes between two arrays of the driver. */
  private static final int GAP = 1 << 19;

  /** Sizes around the borders of vectors, jams and tiles. */
  private static final List<Integer> BORDERS =
      List.of(
          1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 18, 31, 32, 33, 35, 63, 64, 65, 67, 128, 129, 133);

  private NestProgram() {}

  static String of(int firstSeed, int count) {
    StringBuilder text = new StringBuilder(OPENING);
    StringBuilder table = new StringBuilder("const struct kernel kernels[] = {");
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      Dice dice = new Dice(seed);
      RandomNest nest = new RandomNest(dice);
      text.append(nest.definition("kernel" + seed)).append(CALLERS.replace("#", "" + seed));
      text.append("static const int cases%d[][10] = {".formatted(seed));
      IntStream.range(0, CASES).forEach(number -> text.append(caseOf(number, nest, dice)));
      text.append("};\n");
      table.append("{%1$d, call%1$d, cases%1$d}, ".formatted(seed));
    }
    return text.append(table).append("{0}};\n").toString();
  }

  /** Large sizes come first, then small and empty ones, odd strides, and arrays that overlap. */
  private static String caseOf(int number, RandomNest nest, Dice dice) {
    List<Integer> fitting = BORDERS.stream().filter(each -> each <= nest.largestSize).toList();
    List<Integer> choices =
        new ArrayList<>(
            number < 2
                ? fitting.subList(fitting.size() - 6, fitting.size())
                : fitting.subList(0, 12));
    if (number > 5) {
      choices.addAll(List.of(0, nest.leastSize));
    }
    List<Integer> sizes =
        new ArrayList<>(Stream.generate(() -> dice.among(choices)).limit(3).toList());
    int largest = Collections.max(sizes);
    if (number % 2 == 1) {
      sizes.set(0, Math.min(largest + 1, nest.largestSize));
    }
    int stride =
        number < 8
            ? dice.pick(140, largest + 2)
            : dice.pick(0, 1, -1, -140, -140, 3, sizes.get(1), -sizes.get(1));
    List<Integer> row = new ArrayList<>(List.of(0, GAP, 2 * GAP, 3 * GAP));
    if (number > 9 && nest.mayOverlap) {
      row.set(1 + dice.below(3), 8 * dice.pick(0, 1, -1, 3, -9, stride, 2 * stride));
    }
    row.addAll(sizes);
    row.addAll(
        List.of(
            dice.pick(-3, -1, 0, 1, 1, 2, 5),
            stride,
            dice.pick(0, 0, 0, 1, 120, 250, Integer.MAX_VALUE - 8, -9)));
    return row.stream().map(String::valueOf).collect(Collectors.joining(", ", "{", "},\n"));
  }
}

package dev.stride.polyhedral;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Generates C kernels that are regular enough to be reordered: sweeps, stencils, triangles and
 * sums, with scalars at every level and branches on data. Doubles are only added and halved, so
 * that none becomes a NaN.
 */
final class RandomKernel {
  private static final String KERNEL =
      """
      #define T %s
      __attribute__((noinline)) T kernel#(int n, int m, int ld, T A[][ld], T B[][ld], T C[][ld], T *u) {
      T last = 1; int count = 0;
      %sreturn last + count;
      }
      unsigned long drive#(int n, int m, int apart) {
        int ld = 2 * (n > m ? n : m) + 14, size = ld * ld, all = 3 * size + ld;
        T *memory = malloc(all * sizeof(T));
        for (int i = 0; i < all; i++) memory[i] = i * 37 %% 101;
        T result = kernel#(n, m, ld, (void *)memory, (void *)(memory + (apart ? size : 1)), (void *)(memory + 2 * size), memory + 3 * size);
        unsigned long sum = 0;
        memory[0] += result;
        for (int i = 0; i < all * sizeof(T) / 4; i++) { unsigned word; __builtin_memcpy(&word, (char *)memory + 4 * i, 4); sum = sum * 31 + word; }
        free(memory);
        return sum;
      }
      #undef T
      """;

  private final Random random;
  private final StringBuilder code = new StringBuilder();
  private final List<String> counters = new ArrayList<>();
  private final List<String> scalars = new ArrayList<>();
  private final boolean isFloat;
  private final boolean isStencil;
  private final boolean isInPlace;
  private int names;

  private RandomKernel(long seed) {
    this.random = new Random(seed * 104_729);
    random.nextInt();
    this.isFloat = oneIn(2);
    this.isStencil = oneIn(3);
    this.isInPlace = isStencil || oneIn(3);
  }

  /** Its {@code main} prints a line for each kernel and size. */
  static String program(int firstSeed, int count) {
    StringBuilder text =
        new StringBuilder(
            "int printf(const char *, ...); void *malloc(unsigned long); void free(void *);\n");
    StringBuilder calls = new StringBuilder();
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      text.append(
          new RandomKernel(seed)
              .kernel()
              .replace("kernel#", "kernel" + seed)
              .replace("drive#", "drive" + seed));
      calls.append(
          "printf(\"%1$d: %%d %%lx\\n\", i, drive%1$d(sizes[i][0], sizes[i][1], i > 0));\n"
              .formatted(seed));
    }
    return text
        + "int sizes[][2] = {{9, 8}, {0, 5}, {3, 3}, {11, 14}, {15, 6}, {37, 41}};\nint main() { for (int i = 0; i < 6; i++) {\n"
        + calls
        + "} }\n";
  }

  private String kernel() {
    boolean repeats = isStencil && !oneIn(3);
    code.append(repeats ? "for (int t = 0; t < m - 2; t++) {\n" : "{\n");
    int depth = isStencil ? pick(1, 2, 2) : pick(1, 2, 2, 3, 3);
    for (int nests = pick(1, 2, 2, 3); nests > 0; nests--) {
      loop(oneIn(6) ? Math.max(1, depth - 1) : depth);
    }
    return KERNEL.formatted(isFloat ? "double" : "unsigned", code.append("}\n"));
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  private String anyOf(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  private void loop(int depth) {
    String counter = "i" + counters.size();
    String first =
        (!counters.isEmpty() && oneIn(8))
            ? anyOf(counters) + pick("", " + 1")
            : pick("2", "2", "3");
    String end =
        (!counters.isEmpty() && oneIn(8))
            ? anyOf(counters)
            : oneIn(10) ? pick("5", "6") : pick("n", "m");
    code.append(
        oneIn(10)
            ? "for (int %1$s = %3$s - 1; %1$s >= %2$s; %1$s--) {\n".formatted(counter, first, end)
            : "for (int %1$s = %2$s; %1$s < %3$s; %1$s += %4$d) {\n"
                .formatted(counter, first, end, oneIn(15) ? 2 : 1));
    counters.add(counter);
    int outerScalars = scalars.size();
    body(depth - 1);
    scalars.subList(outerScalars, scalars.size()).clear();
    counters.remove(counter);
    code.append("}\n");
  }

  private void body(int depth) {
    boolean hasScalar = oneIn(depth == 0 ? 6 : 3);
    if (hasScalar) {
      code.append("T s" + ++names + " = " + pick("1", read()) + ";\n");
      scalars.add("s" + names);
    } else if (depth > 0 && oneIn(4)) {
      statement();
    }
    for (int count = oneIn(4) ? 2 : 1; count > 0; count--) {
      if (depth > 0) {
        loop(depth);
      } else {
        statement();
      }
    }
    if (hasScalar) {
      code.append(
          (oneIn(6) ? "last" : element(pick("A", "B"), 9))
              + " = "
              + scalars.get(scalars.size() - 1)
              + ";\n");
    } else if (depth > 0 && oneIn(4)) {
      statement();
    }
  }

  private void statement() {
    switch (random.nextInt(14)) {
      case 0 ->
          code.append(
              "if (%s > 50) { %s %s }\n"
                  .formatted(read(), assignment(), pick("count++;", "count -= 2;", "")));
      case 1 ->
          code.append(
              "if (%s %s %s) %s\n"
                  .formatted(
                      anyOf(counters),
                      pick("!=", "<", "=="),
                      pick(anyOf(counters), "4"),
                      assignment()));
      case 2 ->
          code.append(
              "if (%s > 50) { %s } else { %s }\n"
                  .formatted(
                      read(), assignment(), oneIn(4) ? "last = " + read() + ";" : assignment()));
      case 3 ->
          code.append(assignment() + pick(" count += " + read() + " > 9;\n", " count ^= 5;\n"));
      default -> code.append(assignment() + "\n");
    }
  }

  private String assignment() {
    String target =
        (!scalars.isEmpty() && !oneIn(3)) ? anyOf(scalars) : element(pick("A", "A", "B"), 9);
    String value =
        read() + (isFloat ? " * 0.25 + 0.5 * " : " * 3 + ") + (oneIn(8) ? anyOf(counters) : read());
    return target + pick(" += ", " += ", " = ") + value + ";";
  }

  private String read() {
    if (!scalars.isEmpty() && oneIn(5)) {
      return anyOf(scalars);
    }
    return oneIn(5)
        ? "u[" + anyOf(counters) + "]"
        : element(isInPlace ? pick("A", "B", "C") : "C", isStencil ? 2 : 7);
  }

  private String element(String array, int offsetOneIn) {
    String row = counters.size() == 1 ? "2" : isStencil ? counters.get(0) : anyOf(counters);
    List<String> others = counters.stream().filter(each -> !each.equals(row)).toList();
    String column =
        oneIn(20)
            ? anyOf(counters) + " + " + anyOf(counters)
            : anyOf(oneIn(12) ? counters : others);
    return array
        + Stream.of(row, column)
            .map(
                each -> "[" + each + (oneIn(offsetOneIn) ? pick(" - 1", " + 1", " - 2") : "") + "]")
            .collect(Collectors.joining());
  }
}

package dev.stride.polyhedral;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Generates C programs of contractions and of nests that nearly are: in any loop order, transposed,
 * triangular, in place, with scalars, and with statements that depend on them in a cycle.
 */
final class RandomContraction {
  private static final String HARNESS =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #define MIN(a, b) ((a) < (b) ? (a) : (b))
      static unsigned state;
      static int draw(void) { return ((state = state * 1664525u + 1013904223u) >> 16) % 201 - 100; }
      #define RUN(kernel, T, S, scale) for (int round = 0; round < ROUNDS; round++) { \\
        int n = sizes[round], m = sizes[(round + 1) % ROUNDS] + 1, ld = (n > m ? n : m) + 1, size = ld * ld; \\
        T *C = malloc(size * sizeof *C), *D = malloc(size * sizeof *D); \\
        S *A = malloc(size * sizeof *A), *B = malloc(size * sizeof *B); \\
        for (int at = 0; at < size; at++) \\
          A[at] = draw() * scale, B[at] = draw() * scale, C[at] = draw() * scale, D[at] = draw() * scale; \\
        kernel(n, m, ld, 3 * scale, (void *)A, (void *)B, (void *)C, (void *)D); \\
        unsigned long hash = 0; \\
        for (int at = 0; at < size * sizeof *C; at++) hash = hash * 31 + ((char *)C)[at] * 7 + ((char *)D)[at]; \\
        printf(#kernel " %d %lx\\n", n, hash); \\
        free(A), free(B), free(C), free(D); \\
      }
      """;

  private final Random random;
  private final String type;
  private final String operandType;
  private final boolean isInPlace;

  private RandomContraction(int seed) {
    this.random = new Random(seed * 104_729L + 7);
    this.type = pick("double", "double", "float", "unsigned", "int");
    this.operandType = type.equals("int") ? pick("short", "signed char") : type;
    this.isInPlace = !type.equals("int") && random.nextInt(5) < 2;
  }

  /** Returns a program that prints a hash for each of some kernels, at each size. */
  static String program(int firstSeed, int count, String sizes) {
    StringBuilder kernels = new StringBuilder(HARNESS);
    StringBuilder main = new StringBuilder();
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      RandomContraction kernel = new RandomContraction(seed);
      kernels.append(
          "__attribute__((noinline)) void kernel%d(int n, int m, int ld, %2$s alpha, %3$s A[][ld], %3$s B[][ld], %2$s C[][ld], %2$s D[][ld]) {\n  %4$s\n}\n"
              .formatted(seed, kernel.type, kernel.operandType, kernel.nest()));
      main.append(
          "  RUN(kernel%d, %s, %s, %s)\n"
              .formatted(seed, kernel.type, kernel.operandType, kernel.isFloat() ? "0.0007" : "1"));
    }
    return kernels
        + "static const int sizes[] = {%s};\nenum { ROUNDS = sizeof sizes / sizeof *sizes };\nint main(void) {\n%s}\n"
            .formatted(sizes, main);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean isFloat() {
    return type.equals("double") || type.equals("float");
  }

  private String nest() {
    String nest =
        switch (random.nextInt(7)) {
          case 0, 1 -> permuted();
          case 2 -> hoisted();
          case 3 -> type.equals("int") ? hoisted() : solve();
          case 4 -> twoSided();
          default -> loop("i", List.of()) + " " + loop("j", List.of("i")) + " " + element();
        };
    return random.nextInt(6) == 0 ? "for (int t = 0; t < m % 3 + 1; t++) { " + nest + " }" : nest;
  }

  private String loop(String counter, List<String> outer) {
    String first = pick("0", "0", "0", "1");
    String end = isInPlace ? "n" : pick("n", "m");
    if (!outer.isEmpty() && random.nextInt(5) < (isInPlace ? 4 : 2)) {
      String other = outer.get(random.nextInt(outer.size())) + pick("", " + 1");
      first = random.nextInt(3) == 0 ? other : first;
      end = first.equals(other) ? end : other;
    }
    return random.nextInt(7) == 0
        ? "for (int %1$s = %3$s - 1; %1$s >= %2$s; %1$s--)".formatted(counter, first, end)
        : "for (int %1$s = %2$s; %1$s < %3$s; %1$s++)".formatted(counter, first, end);
  }

  private String operand(String array, String counter) {
    String name = (isInPlace && random.nextInt(4) > 0) ? "C" : array;
    boolean isUsual = random.nextInt(3) > 0;
    return name
        + (isUsual == counter.equals("i") ? "[" + counter + "][k]" : "[k][" + counter + "]");
  }

  private String update(String target) {
    return update(target, pick("", "", "alpha * ", "A[0][k] * ") + operand("A", "i"));
  }

  private String update(String target, String left) {
    String right = operand("B", "j");
    return switch (random.nextInt(8)) {
      case 0 -> "%1$s = MIN(%1$s, %2$s + %3$s);".formatted(target, left, right);
      case 1 ->
          "%s += %s * %s + %s * %s;"
              .formatted(target, left, right, operand("A", "j"), operand("B", "i"));
      case 2 -> "%s += %s > 0 ? %s : alpha;".formatted(target, left, right);
      case 3 -> "{ %s += %s * %s; D[i][j] -= %2$s + %3$s; }".formatted(target, left, right);
      default -> "%s %s %s * %s;".formatted(target, pick("+=", "-="), left, right);
    };
  }

  private String permuted() {
    List<String> counters = new ArrayList<>(List.of("i", "j", "k"));
    Collections.shuffle(counters, random);
    StringBuilder nest = new StringBuilder();
    for (int level = 0; level < counters.size(); level++) {
      nest.append(loop(counters.get(level), counters.subList(0, level))).append(' ');
    }
    return nest + update(pick("C[i][j]", "C[i][j]", "C[j][i]", "C[0][i / 2 + j / 2]"));
  }

  /** Returns the body of the loops over i and j, which may finish its element after the sum. */
  private String element() {
    String steps = loop("k", List.of("i", "j"));
    String finish = pick("", " + C[j][j]", " * alpha", " - C[i][0]", " + D[j][i]");
    if (random.nextBoolean()) {
      return "{ %s s = %s; %s %s C[i][j] = s%s; }"
          .formatted(type, pick("0", "C[i][j]"), steps, update("s"), finish);
    }
    return "{ %s %s %s C[i][j] = C[i][j]%s; }"
        .formatted(
            pick("", "C[i][j] = 0;", "C[i][j] += C[i + 1][j];"), steps, update("C[i][j]"), finish);
  }

  private String twoSided() {
    return "for (int i = 0; i < n; i++) { for (int j = 0; j < i; j++) %s for (int j = i; j < n; j++) %s }"
        .formatted(element(), element());
  }

  private String hoisted() {
    String outer =
        random.nextBoolean()
            ? loop("i", List.of()) + loop("k", List.of("i"))
            : loop("k", List.of()) + loop("i", List.of("k"));
    return "%s { %s t = alpha * %s; %s %s %s }"
        .formatted(
            outer,
            type,
            operand("A", "i"),
            pick("", "", "C[i][k] = t;", "D[i][k] = t;"),
            loop("j", List.of("k")),
            update("C[i][j]", "t"));
  }

  private String solve() {
    return "%s { %s s = D[0][i]; %s s -= A[i][k] * C[0][k]; C[0][i] = s * alpha; }"
        .formatted(
            loop("i", List.of()),
            type,
            pick("for (int k = 0; k < i; k++)", loop("k", List.of("i"))));
  }
}

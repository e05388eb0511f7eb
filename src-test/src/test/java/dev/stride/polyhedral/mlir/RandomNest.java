package dev.stride.polyhedral.mlir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A random function of affine and scf loops over two matrices and a vector, with conditionals,
 * carried values and views. Each induction variable stays below {@link #MAX_BOUND}, so each access
 * is in bounds.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomNest {
  static final int MAX_BOUND = 11;
  static final int SIDE = 26;

  /** An index in sight, and whether affine operations may use it. */
  private record Counter(String name, boolean isAffine) {}

  /** What the code of one block may use. */
  private record Sight(List<Counter> counters, List<String> numbers) {
    Sight inner() {
      return new Sight(new ArrayList<>(counters), new ArrayList<>(numbers));
    }
  }

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final boolean isPlain;
  private int names;

  /** The type of both matrices. */
  final String matrix;

  RandomNest(long seed) {
    this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    this.isPlain = random.nextInt(3) == 0;
    this.matrix =
        pick(
            List.of(
                "memref<?x?xi32>",
                "memref<26x26xi32>",
                "memref<?x?xi32, strided<[?, ?], offset: ?>>"));
  }

  String function(String name) {
    line(
        "func.func private @%s(%%A: %2$s, %%B: %2$s, %%V: memref<?xi32>, %%n: index, %%m: index, %%x: i32, %%flag: i1) -> i32 {",
        name, matrix);
    Sight top = new Sight(new ArrayList<>(), new ArrayList<>(List.of("%x")));
    for (int nests = 1 + random.nextInt(3); nests > 0; nests--) {
      loop(top);
      if (random.nextInt(4) == 0) {
        statement(top);
      }
    }
    line("return %s : i32\n}", top.numbers.get(top.numbers.size() - 1));
    return text.toString();
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String fresh() {
    return "%v" + names++;
  }

  private String define(String format, Object... arguments) {
    String name = fresh();
    line("%s = %s", name, format.formatted(arguments));
    return name;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String index(int number) {
    return define("arith.constant %s : index", number);
  }

  private void block(Sight sight, int nesting) {
    for (int count = 1 + random.nextInt(isPlain ? 1 : 2); count > 0; count--) {
      int choice = random.nextInt(10);
      if (sight.counters.size() < 3
          && choice < (sight.counters.size() == 1 ? 8 : 4)
          && nesting < 2) {
        if (random.nextInt(4) == 0) {
          sight.numbers.add(load(sight));
        }
        loop(sight);
      } else if (choice >= 8 && nesting < 2 && !isPlain) {
        conditional(sight, nesting);
      } else {
        statement(sight);
      }
    }
  }

  private Counter bound(Sight sight, boolean isUpper) {
    int choice = random.nextInt(8);
    if (choice == 0 && !sight.counters.isEmpty()) {
      return pick(sight.counters);
    } else if (choice == 1 && isUpper && !isPlain) {
      return new Counter(define("arith.minsi %%n, %s : index", index(7)), false);
    }
    return new Counter(
        isUpper ? (choice == 2 ? index(9) : pick(List.of("%n", "%m"))) : index(choice / 6), true);
  }

  private void loop(Sight outer) {
    if (!isPlain && random.nextInt(12) == 0) {
      parallelLoop(outer);
      return;
    }
    Counter lower = bound(outer, false);
    Counter upper = bound(outer, true);
    int step = (isPlain || random.nextInt(6) > 0) ? 1 : 2 + random.nextInt(2);
    boolean isAffine = lower.isAffine && upper.isAffine && random.nextBoolean();
    boolean isNarrow = !isAffine && random.nextInt(5) == 0;
    Sight inner = outer.inner();
    List<String> carried =
        IntStream.range(0, Math.max(0, random.nextInt(6) - 3)).mapToObj(each -> fresh()).toList();
    String types = String.join(", ", Collections.nCopies(carried.size(), "i32"));
    String initial =
        carried.stream()
            .map(each -> each + " = " + recent(outer))
            .collect(Collectors.joining(", "));
    String arguments = carried.isEmpty() ? "" : " iter_args(%s) -> (%s)".formatted(initial, types);
    String variable = fresh();
    String results = fresh();
    String head = carried.isEmpty() ? "" : results + ":" + carried.size() + " = ";
    if (isAffine) {
      line(
          "%saffine.for %s = affine_map<(d) -> (d)>(%s) to affine_map<(d) -> (d)>(%s) step %s%s {",
          head, variable, lower.name, upper.name, step, arguments);
    } else {
      UnaryOperator<String> cast =
          value -> isNarrow ? define("arith.index_cast %s : index to i32", value) : value;
      line(
          "%sscf.for %s = %s to %s step %s%s%s {",
          head,
          variable,
          cast.apply(lower.name),
          cast.apply(upper.name),
          cast.apply(index(step)),
          arguments,
          isNarrow ? " : i32" : "");
    }
    inner.counters.add(
        new Counter(
            isNarrow ? define("arith.index_cast %s : i32 to index", variable) : variable,
            isAffine));
    inner.numbers.addAll(carried);
    block(inner, 0);
    String yielded =
        carried.stream().map(each -> next(each, inner)).collect(Collectors.joining(", "));
    line(
        "%s.yield %s%s\n}",
        isAffine ? "affine" : "scf", yielded, carried.isEmpty() ? "" : " : " + types);
    IntStream.range(0, carried.size()).forEach(at -> outer.numbers.add(results + "#" + at));
  }

  private String next(String carried, Sight sight) {
    return switch (random.nextInt(5)) {
      case 0 -> recent(sight);
      case 2 -> define("arith.%s %s, %%x : i32", pick(List.of("addi", "subi")), carried);
      case 1 -> define("arith.addi %s, %s : i32", carried, load(sight));
      default -> mix(carried, recent(sight));
    };
  }

  /** Each iteration updates an element of its own, and adds to a sum. */
  private void parallelLoop(Sight outer) {
    String sum = fresh();
    String row = fresh();
    String column = fresh();
    boolean isAffine = random.nextBoolean();
    if (isAffine) {
      line(
          "%s = affine.parallel (%s, %s) = (0, 1) to (symbol(%%n), symbol(%%m)) reduce (\"addi\") -> i32 {",
          sum, row, column);
    } else {
      line(
          "%s = scf.parallel (%s, %s) = (%s, %s) to (%%n, %%m) step (%s, %5$s) init (%s) -> i32 {",
          sum, row, column, index(0), index(1), index(2), recent(outer));
    }
    String old = define("memref.load %%A[%s, %s] : %s", column, row, matrix);
    line("memref.store %s, %%A[%s, %s] : %s", mix(old, recent(outer)), column, row, matrix);
    if (isAffine) {
      line("affine.yield %s : i32\n}", old);
    } else {
      line("scf.reduce(%s : i32) {\n^bb0(%%left: i32, %%right: i32):", old);
      line("scf.reduce.return %s : i32\n}\n}", define("arith.addi %%left, %%right : i32"));
    }
    outer.numbers.add(sum);
  }

  private void conditional(Sight outer, int nesting) {
    Counter first = pick(outer.counters);
    Counter second = pick(outer.counters);
    int choice = random.nextInt(5);
    boolean isAffine = choice == 0 && first.isAffine && second.isAffine;
    String test =
        isAffine
            ? "affine.if affine_set<(i, j) : (%s)>(%s, %s)"
                .formatted(
                    pick(List.of("i + j - 5 >= 0", "i mod 3 == 0", "i - 2 >= 0, 7 - j >= 0")),
                    first.name,
                    second.name)
            : "scf.if "
                + switch (choice) {
                  case 0, 1 ->
                      define(
                          "arith.cmpi %s, %s, %s : index",
                          pick(List.of("slt", "ne", "eq", "uge")),
                          first.name,
                          pick(List.of(second.name, "%m", index(4))));
                  case 2 -> "%flag";
                  default -> define("arith.cmpi slt, %s, %%x : i32", load(outer));
                };
    String result = random.nextBoolean() ? fresh() : null;
    line("%s%s%s {", result == null ? "" : result + " = ", test, result == null ? "" : " -> i32");
    for (int arm = (result != null || random.nextBoolean()) ? 2 : 1; arm > 0; arm--) {
      Sight inner = outer.inner();
      block(inner, (choice > 2 && random.nextInt(8) > 0) ? 2 : nesting + 1);
      line(
          "%s.yield %s\n}%s",
          isAffine ? "affine" : "scf",
          result == null ? "" : recent(inner) + " : i32",
          arm == 2 ? " else {" : "");
    }
    if (result != null) {
      outer.numbers.add(result);
    }
  }

  private String recent(Sight sight) {
    return sight.numbers.get(
        Math.max(0, sight.numbers.size() - 1 - random.nextInt(3) / 2 * random.nextInt(4)));
  }

  /** No other order of such steps gives the same result. */
  private String mix(String first, String second) {
    return define(
        "arith.addi %s, %s : i32",
        define("arith.muli %s, %s : i32", first, define("arith.constant 3 : i32")), second);
  }

  private void statement(Sight sight) {
    String target = element(sight);
    String value = load(sight);
    if (random.nextInt(3) == 0) {
      value = mix(value, recent(sight));
    } else if (random.nextInt(8) == 0 && !sight.counters.isEmpty()) {
      value = mix(value, define("arith.index_cast %s : index to i32", pick(sight.counters).name));
    }
    if (random.nextInt(3) > 0) {
      String old = define(target, "load");
      value =
          random.nextInt(4) == 0 ? define("arith.addi %s, %s : i32", old, value) : mix(old, value);
    }
    line(target, "store " + value + ",");
    if (random.nextBoolean()) {
      sight.numbers.add(value);
    }
  }

  private String load(Sight sight) {
    if (isPlain || sight.counters.isEmpty() || random.nextInt(10) > 0) {
      return define(element(sight), "load");
    }
    String test =
        random.nextBoolean()
            ? "%flag"
            : define(
                "arith.cmpi eq, %s, %s : index",
                define("arith.remui %s, %s : index", sight.counters.get(0).name, index(2)),
                index(0));
    String chosen = define("scf.if %s -> i32 {", test);
    line("scf.yield %s : i32\n} else {", define(element(sight), "load"));
    line(
        "scf.yield %s : i32\n}",
        random.nextBoolean() ? recent(sight) : define(element(sight), "load"));
    return chosen;
  }

  /** Returns the format of an access, which lacks only the verb. */
  private String element(Sight sight) {
    Counter row = subscript(sight, false);
    Counter column = subscript(sight, true);
    String dialect =
        (row.isAffine && column.isAffine && random.nextBoolean()) ? "affine" : "memref";
    String array = pick(List.of("%A", "%B"));
    String access =
        switch (random.nextInt(isPlain ? 7 : 10)) {
          case 0 -> "%%V[%s] : memref<?xi32>".formatted(column.name);
          case 8 -> {
            String type =
                matrix.contains("strided")
                    ? "memref<26xi32, strided<[?], offset: ?>>"
                    : "memref<26xi32, strided<[1], offset: ?>>";
            yield "%s[%s] : %s"
                .formatted(
                    define(
                        "memref.subview %s[%s, 0] [1, 26] [1, 1] : %s to %s",
                        array, row.name, matrix, type),
                    column.name,
                    type);
          }
          case 9 -> {
            dialect = "memref";
            String start =
                define(
                    "arith.muli %s, %s : index",
                    row.name, define("arith.addi %%m, %s : index", index(4)));
            yield "%%V[%s] : memref<?xi32>"
                .formatted(define("arith.addi %s, %s : index", start, column.name));
          }
          default -> "%s[%s, %s] : %s".formatted(array, row.name, column.name, matrix);
        };
    return dialect + ".%s " + access.replace("%", "%%");
  }

  private Counter subscript(Sight sight, boolean prefersInnermost) {
    if (sight.counters.isEmpty()) {
      return new Counter(index(random.nextInt(4)), true);
    }
    Counter first =
        (prefersInnermost && random.nextBoolean())
            ? sight.counters.get(sight.counters.size() - 1)
            : pick(sight.counters);
    Counter second = pick(sight.counters);
    return switch (random.nextInt(isPlain ? 30 : 14)) {
      case 0, 1 ->
          new Counter(
              define(
                  "affine.apply affine_map<(i) -> (i + %s)>(%s)",
                  1 + random.nextInt(2), first.name),
              first.isAffine);
      case 2 -> new Counter(define("arith.addi %s, %s : index", first.name, second.name), false);
      case 3 ->
          new Counter(
              define(
                  "affine.apply affine_map<(i) -> (%s)>(%s)",
                  pick(List.of("12 - i", "i floordiv 2", "i * 2", "i mod 4")), first.name),
              first.isAffine);
      case 4 -> new Counter(chosenSubscript(first.name), false);
      default -> first;
    };
  }

  /** Adds one of two constants, by a conditional or by a select between sums. */
  private String chosenSubscript(String counter) {
    if (random.nextBoolean()) {
      return define(
          "arith.select %%flag, %s, %s : index",
          define("arith.addi %s, %s : index", counter, index(1)),
          define("arith.addi %s, %s : index", index(3), counter));
    }
    String shift = define("scf.if %%flag -> index {");
    line("scf.yield %s : index\n} else {", index(2));
    line("scf.yield %s : index\n}", define("arith.minui %%m, %s : index", index(3)));
    return define("arith.addi %s, %s : index", counter, shift);
  }
}

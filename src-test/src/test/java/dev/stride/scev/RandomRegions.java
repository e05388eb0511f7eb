package dev.stride.scev;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Like {@link RandomLoops}, with the loops and conditionals of {@code scf} and {@code affine}. */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomRegions {
  private static final String INDEX = "index";
  private static final String[] TYPES = {"i4", "i4", "i4", "i8", INDEX, INDEX};

  /** {@code affine} is whether it may be a dimension of an affine map. */
  private record Named(String name, String type, boolean affine) {}

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<Named> visible =
      new ArrayList<>(List.of(new Named("%a", "i4", false), new Named("%b", "i4", false)));
  private int names;
  private int depth;

  private RandomRegions(Random random) {
    this.random = random;
  }

  static String module(long seed, int functions) {
    Random random = new Random(seed);
    return IntStream.range(0, functions)
        .mapToObj(number -> new RandomRegions(random).function("f" + number))
        .collect(Collectors.joining());
  }

  private String function(String name) {
    convert(visible.get(0), INDEX);
    convert(visible.get(1), INDEX);
    statements(2);
    loop();
    statements(2);
    String result = convert(recent(each -> true), "i8").name;
    return "func.func @%s(%%a: i4, %%b: i4) -> i8 {\n%s  cf.br ^end\n^end:\n  return %s : i8\n}\n"
        .formatted(name, text, result);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private void line(String format, Object... arguments) {
    text.append("  ".repeat(depth + 1)).append(format.formatted(arguments)).append('\n');
  }

  private Named declare(String type, boolean affine) {
    visible.add(new Named("%v" + names++, type, affine && type.equals(INDEX)));
    return visible.get(visible.size() - 1);
  }

  private Named value(String type, String format, Object... arguments) {
    Named value = declare(type, depth == 0);
    line("%s = %s", value.name, format.formatted(arguments));
    return value;
  }

  private Named recent(Predicate<Named> test) {
    List<Named> fitting = visible.stream().filter(test).toList();
    return fitting.get(
        fitting.size()
            - 1
            - random.nextInt(oneIn(2) ? fitting.size() : Math.min(2, fitting.size())));
  }

  private Named constant(String type, String... numbers) {
    return value(type, "arith.constant %s : %s", pick(numbers), type);
  }

  private Named any(String type) {
    return oneIn(3)
        ? constant(type, "0", "0", "1", "2", "3", "-1", "-3", "7")
        : convert(recent(each -> true), type);
  }

  private Named convert(Named from, String type) {
    if (from.type.equals(type)) {
      return from;
    }
    String cast = from.type.equals("i8") ? "trunci" : pick("extsi", "extui");
    cast =
        (from.type.equals(INDEX) || type.equals(INDEX)) ? pick("index_cast", "index_castui") : cast;
    return value(type, "arith.%s %s : %s to %s", cast, from.name, from.type, type);
  }

  private String condition(Named left, Named right) {
    String name = "%c" + names++;
    line(
        "%s = arith.cmpi %s, %s, %s : %s",
        name,
        pick("eq", "ne", "slt", "slt", "sle", "sgt", "ult", "uge"),
        left.name,
        right.name,
        left.type);
    return name;
  }

  private String dimensions() {
    return "(" + recent(Named::affine).name + ", " + recent(Named::affine).name + ")";
  }

  private String affine() {
    return pick(
        "d0",
        "d1",
        "d0 + 2",
        "d1 - 1",
        "d0 * 2 - d1",
        "d0 floordiv 2",
        "d1 ceildiv 3",
        "d0 mod 3",
        "(d0 + d1) mod 4",
        "0",
        "5");
  }

  private String map(int results) {
    return "affine_map<(d0, d1) -> (%s)>%s"
        .formatted(results == 1 ? affine() : affine() + ", " + affine(), dimensions());
  }

  private void statements(int most) {
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      Named left = recent(each -> true);
      Named right = any(left.type);
      switch (random.nextInt(9)) {
        case 0, 1, 2 -> value(left.type, "arith.%s : %s", arithmetic(left, right), left.type);
        case 3 ->
            value(
                left.type,
                "arith.%s %s, %s : %s",
                pick(
                    "divui", "remui", "divsi", "ceildivui", "floordivsi", "maxsi", "minui", "andi"),
                left.name,
                right.name,
                left.type);
        case 4 ->
            value(
                left.type,
                "arith.select %s, %s, %s : %s",
                condition(left, right),
                left.name,
                right.name,
                left.type);
        case 5 ->
            value(INDEX, "affine.%s", oneIn(2) ? "apply " + map(1) : pick("min ", "max ") + map(2));
        case 6 -> conditional(left, right);
        default -> loop();
      }
    }
  }

  private String arithmetic(Named left, Named right) {
    return "%s %s, %s %s"
        .formatted(
            pick("addi", "addi", "addi", "subi", "muli"),
            left.name,
            right.name,
            pick("", "", "overflow<nsw>", "overflow<nuw>"));
  }

  /**
   * Writes a region's operations, the last of which the body gives, and forgets what was declared
   * from {@code kept} on.
   */
  private void region(int kept, Supplier<String> terminator) {
    depth++;
    statements(2);
    line("%s", terminator.get());
    depth--;
    visible.subList(kept, visible.size()).clear();
  }

  private void conditional(Named left, Named right) {
    String dialect = pick("scf", "scf", "affine");
    String test =
        dialect.equals("scf")
            ? condition(left, right)
            : "affine_set<(d0, d1) : (%s %s 0)>%s"
                .formatted(affine(), pick(">=", "=="), dimensions());
    String result = "%r" + names++;
    line("%s = %s.if %s -> (%s) {", result, dialect, test, left.type);
    Consumer<Named> arm =
        side ->
            region(
                visible.size(),
                () ->
                    "%s.yield %s : %s"
                        .formatted(dialect, (oneIn(3) ? any(left.type) : side).name, left.type));
    arm.accept(left);
    line("} else {");
    arm.accept(right);
    line("}");
    visible.add(new Named(result, left.type, false));
  }

  private Named next(Named carried, Named step) {
    return oneIn(8)
        ? any(carried.type)
        : value(
            carried.type,
            "arith.%s : %s",
            arithmetic(carried, oneIn(4) ? any(carried.type) : step),
            carried.type);
  }

  private void loop() {
    if (depth >= 2) {
      return;
    }
    String type = pick(TYPES);
    Named initial = any(type);
    Named step = any(type);
    String result = "%r" + names++;
    switch (random.nextInt(7)) {
      case 0, 1, 2 -> counting(result, initial, step);
      case 3, 4 -> affineLoop(result, initial, step);
      case 5 -> repeating(result, initial, step);
      default -> {
        parallel();
        return;
      }
    }
    visible.add(new Named(result, type, false));
  }

  private void counting(String result, Named initial, Named step) {
    String type = pick(TYPES);
    String range =
        "%s to %s step %s"
            .formatted(
                any(type).name,
                any(type).name,
                (oneIn(4) ? any(type) : constant(type, "1", "1", "2", "3")).name);
    int kept = visible.size();
    Named counter = declare(type, false);
    Named carried = declare(initial.type, false);
    line(
        "%s = scf.for %s %s = %s iter_args(%s = %s) -> (%s) : %s {",
        result,
        pick("", "", "unsigned"),
        counter.name,
        range,
        carried.name,
        initial.name,
        initial.type,
        type);
    region(kept, () -> "scf.yield %s : %s".formatted(next(carried, step).name, initial.type));
    line("}");
  }

  private void affineLoop(String result, Named initial, Named step) {
    String range =
        "max %s to min %s step %s"
            .formatted(
                map(1 + random.nextInt(2)), map(1 + random.nextInt(2)), pick("1", "1", "2", "3"));
    int kept = visible.size();
    Named counter = declare(INDEX, true);
    Named carried = declare(initial.type, false);
    line(
        "%s = affine.for %s = %s iter_args(%s = %s) -> (%s) {",
        result, counter.name, range, carried.name, initial.name, initial.type);
    region(kept, () -> "affine.yield %s : %s".formatted(next(carried, step).name, initial.type));
    line("}");
  }

  private void repeating(String result, Named initial, Named step) {
    String type = initial.type;
    Named bound = any(type);
    int kept = visible.size();
    Named before = declare(type, false);
    line("%s = scf.while (%s = %s) : (%s) -> %s {", result, before.name, initial.name, type, type);
    region(
        kept,
        () -> "scf.condition(%s) %s : %s".formatted(condition(before, bound), before.name, type));
    Named after = declare(type, false);
    line("} do { ^bb0(%s: %s):", after.name, type);
    region(kept, () -> "scf.yield %s : %s".formatted(next(after, step).name, type));
    line("}");
  }

  private void parallel() {
    String range =
        "(%s, %s) to (%s, %s) step (%s, %5$s)"
            .formatted(
                any(INDEX).name,
                any(INDEX).name,
                any(INDEX).name,
                any(INDEX).name,
                constant(INDEX, "1", "2", "3").name);
    int kept = visible.size();
    line(
        "scf.parallel (%s, %s) = %s {",
        declare(INDEX, false).name, declare(INDEX, false).name, range);
    region(kept, () -> "scf.reduce");
    line("}");
  }
}

package dev.stride.mlir;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes functions of nested control flow, arithmetic and memory accesses that are defined for
 * every input. It reuses recent values and small constants often, so that there is much to
 * simplify.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomFunction {
  static final String DECLARATIONS =
      "func.func private @use_i32(i32)\nfunc.func private @use_index(index)\n";

  private static final String BUFFER = "memref<8xi32>";
  private static final String[] INTEGERS = {"i32", "i32", "i32", "i8", "i1", "index"};

  /** {@code affine} is whether it may be a dimension of an affine map. */
  private record Named(String name, String type, boolean affine) {}

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<Named> visible = new ArrayList<>();
  private int names;
  private int depth;

  private RandomFunction(Random random) {
    this.random = random;
  }

  static String generate(String name, Random random) {
    RandomFunction function = new RandomFunction(random);
    String parameters =
        Stream.of("i32", "i32", "i8", "i1", "i1", "index", "f32", BUFFER)
            .map(type -> function.declare(type, type.equals("index")) + ": " + type)
            .collect(Collectors.joining(", "));
    function.statements(6);
    function.blocks(random.nextInt(6));
    return "func.func @%s(%s) -> i32 {\n%s}\n".formatted(name, parameters, function.text);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String declare(String type, boolean affine) {
    visible.add(new Named("%v" + names, type, affine));
    return "%v" + names++;
  }

  private String define(String type, String format, Object... arguments) {
    String name = declare(type, false);
    line("%s = %s", name, format.formatted(arguments));
    return name;
  }

  private String constant(String type, String... numbers) {
    return define(type, "arith.constant %s : %s", pick(numbers), type);
  }

  private String recent(Predicate<Named> test) {
    List<Named> fitting = visible.stream().filter(test).toList();
    return fitting.get(
            fitting.size()
                - 1
                - random.nextInt(
                    random.nextBoolean() ? fitting.size() : Math.min(3, fitting.size())))
        .name;
  }

  private String value(String type) {
    if (random.nextInt(4) > 0 || type.equals(BUFFER)) {
      return recent(each -> each.type.equals(type));
    }
    return switch (type) {
      case "f32" -> constant(type, "0.0", "-0.0", "1.0", "2.5", "-3.0", "0x7F800000", "0xFF800000");
      case "i1" -> constant(type, "0", "1", "1");
      default -> constant(type, "0", "1", "-1", "2", "5", "-128", "127");
    };
  }

  private void statements(int most) {
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      switch (random.nextInt(depth < 3 ? 20 : 14)) {
        case 0, 1, 2, 3, 4 -> arithmetic(pick(INTEGERS));
        case 5, 6 -> choice(pick(INTEGERS));
        case 7 -> conversion();
        case 8 -> floats();
        case 9, 10 -> line("func.call @use_i32(%s) : (i32) -> ()", value("i32"));
        case 11, 12 -> access();
        case 13 -> line("func.call @use_index(%s) : (index) -> ()", apply());
        case 14, 15, 16 -> conditional();
        case 17, 18 -> loop();
        default -> otherRegion();
      }
    }
  }

  private void arithmetic(String type) {
    String left = value(type);
    if (random.nextInt(5) > 0 || type.equals("i1")) {
      String name =
          pick(
              "addi", "addi", "subi", "subi", "muli", "andi", "ori", "xori", "xori", "maxsi",
              "maxui", "minsi", "minui");
      define(type, "arith.%s %s, %s : %s", name, left, value(type), type);
    } else {
      String name =
          pick(
              "divsi",
              "divui",
              "remsi",
              "remui",
              "ceildivsi",
              "ceildivui",
              "floordivsi",
              "shli",
              "shrsi",
              "shrui");
      define(type, "arith.%s %s, %s : %s", name, left, constant(type, "1", "2", "7"), type);
    }
  }

  private void choice(String type) {
    String left = value(type);
    String right = value(type);
    if (random.nextBoolean()) {
      define(
          "i1",
          "arith.cmpi %s, %s, %s : %s",
          pick("eq", "ne", "eq", "ne", "slt", "sge", "ule", "ugt"),
          left,
          right,
          type);
    }
    define(type, "arith.select %s, %s, %s : %s", value("i1"), left, right, type);
  }

  private void conversion() {
    String[] parts =
        pick(
                "extsi i8 i32",
                "extui i8 i32",
                "extui i1 i8",
                "extsi i1 i32",
                "trunci i32 i8",
                "trunci i32 i1",
                "index_cast i32 index",
                "index_cast index i32",
                "index_castui i8 index",
                "index_castui index i8",
                "sitofp i32 f32",
                "uitofp i8 f32")
            .split(" ", -1);
    define(parts[2], "arith.%s %s : %s to %s", parts[0], value(parts[1]), parts[1], parts[2]);
  }

  private void floats() {
    if (random.nextBoolean()) {
      define(
          "f32",
          "arith.%s %s, %s : f32",
          pick("addf", "subf", "mulf", "divf", "maximumf", "minimumf"),
          value("f32"),
          value("f32"));
    }
    define(
        "i1",
        "arith.cmpf %s, %s, %s : f32",
        pick("oeq", "olt", "oge", "une", "ule", "ugt", "ord"),
        value("f32"),
        value("f32"));
  }

  private String expression(int size) {
    if (size == 0) {
      return pick("d0", "d1", "d0", "d1", "3", "-8");
    }
    return random.nextBoolean()
        ? "(%s %s %s)"
            .formatted(expression(size - 1), pick("+", "-"), expression(random.nextInt(size)))
        : "(%s %s %s)"
            .formatted(
                expression(size - 1), pick("*", "mod", "floordiv", "ceildiv"), pick("2", "4", "3"));
  }

  private String dimensions() {
    return "(" + recent(Named::affine) + ", " + recent(Named::affine) + ")";
  }

  private String apply() {
    String dimensions = dimensions();
    String name = declare("index", true);
    line(
        "%s = affine.apply affine_map<(d0, d1) -> (%s)>%s",
        name, expression(random.nextInt(4)), dimensions);
    return name;
  }

  private void access() {
    if (random.nextInt(8) == 0) {
      define(BUFFER, "memref.alloca() : %s", BUFFER);
      line(
          "affine.for %%i%1$d = 0 to 8 { affine.store %2$s, %%v%3$d[%%i%1$d] : %4$s }",
          names, recent(each -> each.type.equals("i32")), names - 1, BUFFER);
    }
    boolean affine = random.nextBoolean();
    String subscript = affine ? apply() + " mod 8" : constant("index", "0", "1");
    String place = "%s[%s] : %s".formatted(value(BUFFER), subscript, BUFFER);
    if (random.nextInt(3) == 0) {
      line("%s.store %s, %s", affine ? "affine" : "memref", value("i32"), place);
    } else {
      define("i32", "%s.load %s", affine ? "affine" : "memref", place);
    }
  }

  /** Statements and a terminator that gives two integers, in a scope that ends at {@code mark}. */
  private void region(int mark, String terminator) {
    depth++;
    statements(pick("few", "some").equals("few") ? 1 : 4);
    line("%s %s, %s : i32, i32 }", terminator, value("i32"), value("i32"));
    depth--;
    visible.subList(mark, visible.size()).clear();
  }

  /** Starts an operation with two results, which become visible after its regions. */
  private void withResults(String head, Runnable regions) {
    List<Named> results =
        List.of(new Named("%v" + names++, "i32", false), new Named("%v" + names++, "i32", false));
    line("%s, %s = %s", results.get(0).name, results.get(1).name, head);
    regions.run();
    visible.addAll(results);
  }

  private void arms(String head, String terminator, String... between) {
    withResults(
        head,
        () -> {
          region(visible.size(), terminator);
          for (String word : between) {
            line("%s {", word);
            region(visible.size(), terminator);
          }
        });
  }

  private void conditional() {
    if (random.nextInt(4) == 0) {
      String constraint = expression(random.nextInt(3)) + pick(" >= 0", " == 0");
      arms(
          "affine.if affine_set<(d0, d1) : (%s)>%s -> (i32, i32) {"
              .formatted(constraint, dimensions()),
          "affine.yield",
          "else");
      return;
    }
    String condition = value("i1");
    for (int count = random.nextInt(2); count >= 0; count--) {
      arms("scf.if " + condition + " -> (i32, i32) {", "scf.yield", "else");
    }
  }

  private void loop() {
    boolean affine = random.nextBoolean();
    String range =
        affine
            ? "%s to %s step %s"
                .formatted(pick("0", "1", "-2"), pick("1", "4", "%v5"), pick("1", "2", "4"))
            : "%s to %s step %s"
                .formatted(
                    constant("index", "0", "1"),
                    random.nextBoolean() ? "%v5" : constant("index", "0", "2", "3"),
                    constant("index", "1", "2"));
    String first = value("i32");
    String second = value("i32");
    int mark = visible.size();
    String head =
        "%s.for %s = %s iter_args(%s = %s, %s = %s) -> (i32, i32) {"
            .formatted(
                affine ? "affine" : "scf",
                declare("index", affine),
                range,
                declare("i32", false),
                first,
                declare("i32", false),
                second);
    withResults(head, () -> region(mark, affine ? "affine.yield" : "scf.yield"));
  }

  private void otherRegion() {
    switch (random.nextInt(3)) {
      case 0 -> arms("scf.execute_region -> (i32, i32) {", "scf.yield");
      case 1 ->
          arms(
              "scf.index_switch "
                  + define(
                      "index", "arith.remui %s, %s : index", value("index"), constant("index", "3"))
                  + " -> i32, i32 case 1 {",
              "scf.yield",
              "case 2",
              "default");
      default -> whileLoop();
    }
  }

  /** A counter that nothing else sees bounds the loop. */
  private void whileLoop() {
    String one = constant("i32", "1");
    String limit = constant("i32", "0", "2", "3");
    String first = value("i32");
    String second = value("i32");
    int mark = visible.size();
    int id = names++;
    String carried =
        "%s = %s, %s = %s".formatted(declare("i32", false), first, declare("i32", false), second);
    line(
        "%%w%1$d_0, %%w%1$d_1, %%w%1$d_2 = scf.while (%%n%1$d = %2$s, %3$s) : (i32, i32, i32) -> (i32, i32, i32) {",
        id, one, carried);
    line("%%below%1$d = arith.cmpi slt, %%n%1$d, %2$s : i32", id, limit);
    line("%%more%1$d = arith.andi %%below%1$d, %2$s : i1", id, value("i1"));
    line(
        "scf.condition(%%more%1$d) %%n%1$d, %2$s, %3$s : i32, i32, i32 } do {",
        id, value("i32"), value("i32"));
    visible.subList(mark, visible.size()).clear();
    line("^bb0(%%n%d: i32, %s: i32, %s: i32):", id, declare("i32", false), declare("i32", false));
    line("%%next%1$d = arith.addi %%n%1$d, %2$s : i32", id, one);
    depth++;
    statements(2);
    line("scf.yield %%next%d, %s, %s : i32, i32, i32 }", id, value("i32"), value("i32"));
    depth--;
    visible.subList(mark, visible.size()).clear();
    visible.add(new Named("%w" + id + "_" + (1 + random.nextInt(2)), "i32", false));
  }

  /** Blocks that branch forwards, each of which sees the entry block's values and its own. */
  private void blocks(int count) {
    int mark = -1;
    for (int block = 1; block <= count; block++) {
      int first = block;
      Supplier<String> target =
          () -> "^b%d(%s : i32)".formatted(first + random.nextInt(count + 1 - first), value("i32"));
      switch (random.nextInt(4)) {
        case 0 -> line("cf.br %s", target.get());
        case 1 ->
            line(
                "cf.switch %s : i32, [default: %s, 1: %s, 2: %s]",
                value("i32"), target.get(), target.get(), target.get());
        default -> line("cf.cond_br %s, %s, %s", value("i1"), target.get(), target.get());
      }
      mark = mark < 0 ? visible.size() : mark;
      visible.subList(mark, visible.size()).clear();
      line("^b%d(%s: i32):", block, declare("i32", false));
      statements(random.nextInt(2) * 3);
    }
    line("return %s : i32", value("i32"));
  }
}

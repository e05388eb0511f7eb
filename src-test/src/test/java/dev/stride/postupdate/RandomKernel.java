package dev.stride.postupdate;

import dev.stride.core.ir.IntegerType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Writes kernels of loops and sequences whose addresses are mostly regular. Narrow arithmetic wraps
 * often, and some steps are computed late or by a division.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomKernel {
  private static final String[] TYPES = {"index", "index", "index", "i64", "i32", "i16", "i8"};
  private static final int[] NUMBERS = {
    0, 1, 2, 3, 8, 8, 16, 24, 32, 64, 96, 127, -8, -32, -128, 20000
  };
  private static final String VECTOR = "!pto.vreg<64xf32>";
  private static final String MASK = "!pto.mask<b32>";
  private static final String POINTER = "!pto.ptr<f32, ub>";

  /** Each takes the base, the offset, and has the offset's type in front. */
  private static final List<String> ACCESSES =
      List.of(
          "index @ = pto.vlds %1$s[%2$s] : P -> V",
          "index pto.vsts %%vector, %1$s[%2$s], %%mask : V, P, M",
          "i16 pto.vsstb %%vector, %1$s, %%two, %2$s, %%mask : V, P, i16, i16, M",
          "i16 @ = pto.vsldb %1$s, %%two, %2$s, %%mask : P, i16, i16, M -> V",
          "index @:2 = pto.vldsx2 %1$s[%2$s], \"DINTLV_B32\" : P, index -> V, V",
          "index @ = pto.plds %1$s[%2$s], \"US\" : P, index -> M",
          "index @ = pto.pldi %1$s[%2$s], \"DS\" : P, index -> M",
          "index pto.psts %%mask, %1$s[%2$s], \"NORM\" : M, P, index",
          "index pto.psti %%mask, %1$s[%2$s], \"PK\" : M, P, index",
          "i32 pto.vstas %%state, %1$s, %2$s : !pto.align, P, i32",
          "index @:2 = pto.vldus %1$s, %%state : P, !pto.align -> V, !pto.align",
          "i32 @ = pto.vstus %%state, %%eight, %%vector, %1$s : !pto.align, i32, V, P -> !pto.align");

  private record Named(String name, String type) {}

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<Named> visible = new ArrayList<>();
  private int names;
  private int depth;

  private RandomKernel(Random random) {
    this.random = random;
  }

  static String generate(Random random) {
    RandomKernel kernel = new RandomKernel(random);
    Stream.of("index", "i64", "i32", "i16", "i8")
        .forEach(type -> kernel.visible.add(new Named("%" + type, type)));
    List.of("%p", "%q").forEach(name -> kernel.visible.add(new Named(name, POINTER)));
    kernel.statements(5);
    return """
        module attributes {pto.target_arch = "a5"} {
        func.func @f(%%p: %1$s, %%q: %1$s, %%index: index, %%i64: i64, %%i32: i32, %%i16: i16, %%i8: i8, %%flag: i1) {
        %%two = arith.constant 2 : i16
        %%eight = arith.constant 8 : i32
        %%float = arith.constant 1.0 : f32
        pto.vecscope {
        %%mask = pto.pset_b32 "PAT_VL2" : %2$s
        %%vector = pto.vbr %%float : f32 -> %3$s
        %%state = pto.init_align : !pto.align
        %4$s}
        return
        } }
        """
        .formatted(POINTER, MASK, VECTOR, kernel.text);
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String define(String type, String format, Object... arguments) {
    line("%%v%s = %s", names, format.formatted(arguments));
    visible.add(new Named("%v" + names, type));
    return "%v" + names++;
  }

  private static int width(String type) {
    return type.equals("index") ? 64 : Integer.parseInt(type.substring(1));
  }

  private String constant(String type, long number) {
    line("%%v%s = arith.constant %s : %s", names, IntegerType.of(width(type)).wrap(number), type);
    return "%v" + names++;
  }

  private String recent(String type) {
    List<Named> fitting = visible.stream().filter(each -> each.type.equals(type)).toList();
    return fitting.get(fitting.size() - 1 - random.nextInt(Math.min(3, fitting.size()))).name;
  }

  private String number(String type) {
    return constant(type, NUMBERS[random.nextInt(NUMBERS.length)]);
  }

  private String value(String type) {
    return random.nextBoolean() ? number(type) : recent(type);
  }

  private String combine(String type, String operator, String left, String right) {
    boolean takesFlags = operator.matches("addi|subi|muli") && random.nextInt(3) == 0;
    return define(
        type,
        "arith.%s %s, %s%s : %s",
        operator,
        left,
        right,
        takesFlags ? (random.nextBoolean() ? " overflow<nsw>" : " overflow<nuw>") : "",
        type);
  }

  private String convert(String value, String from, String to) {
    boolean signed = random.nextBoolean();
    String name =
        (from.equals("index") || to.equals("index"))
            ? (signed ? "index_cast" : "index_castui")
            : width(from) > width(to) ? "trunci" : signed ? "extsi" : "extui";
    return from.equals(to) ? value : define(to, "arith.%s %s : %s to %s", name, value, from, to);
  }

  private String anyType() {
    return TYPES[random.nextInt(TYPES.length)];
  }

  /** Advances by bytes or by wider elements, between two casts. */
  private String advanceThroughCasts(String pointer, String amount) {
    String type = List.of("!pto.ptr<i8, ub>", "!pto.ptr<i64, ub>", "i64").get(random.nextInt(3));
    String cast = define(type, "pto.castptr %s : %s -> %s", pointer, POINTER, type);
    String moved =
        type.equals("i64")
            ? combine(type, "addi", cast, convert(amount, "index", type))
            : define(type, "pto.addptr %s, %s : %s -> %3$s", cast, amount, type);
    // An address is no small number, so nothing else may pick it as one.
    visible.removeIf(each -> each.name.equals(cast) || each.name.equals(moved));
    return define(POINTER, "pto.castptr %s : %s -> %s", moved, type, POINTER);
  }

  private String advance(String pointer, String elements) {
    if (random.nextInt(4) == 0) {
      return advanceThroughCasts(pointer, elements);
    }
    return define(POINTER, "pto.addptr %s, %s : %s -> %3$s", pointer, elements, POINTER);
  }

  private void statements(int most) {
    for (int count = 1 + random.nextInt(most); count > 0; count--) {
      String type = anyType();
      switch (random.nextInt(depth < 2 ? 13 : 9)) {
        case 0, 1 ->
            combine(
                type,
                "addi subi muli muli andi divui".split(" ", -1)[random.nextInt(6)],
                recent(type),
                value(type));
        case 2 -> advance(recent(POINTER), convert(recent(type), type, "index"));
        case 3, 4, 5, 6 ->
            access(random.nextInt(ACCESSES.size()), recent(POINTER), value(type), type);
        case 7, 8 -> sequence(type);
        case 9 -> nested("scf.if %flag {", () -> statements(2));
        default -> loop(type);
      }
    }
  }

  private void access(int kind, String base, String offset, String type) {
    String[] parts = ACCESSES.get(kind).split(" ", 2);
    String operand = convert(offset, type, parts[0]);
    String whole =
        parts[1]
            .replaceAll("\\bP\\b", POINTER)
            .replaceAll("\\bV\\b", VECTOR)
            .replaceAll("\\bM\\b", MASK);
    line(whole.replace("@", "%%v" + names++), base, operand);
  }

  /** The step goes into the base or into the offset, and is first computed after one access. */
  private void sequence(String type) {
    int kind = random.nextInt(ACCESSES.size());
    String base = recent(POINTER);
    String offset = value(type);
    access(kind, base, offset, type);
    String step =
        random.nextInt(4) == 0
            ? combine(type, random.nextBoolean() ? "andi" : "remui", recent(type), value(type))
            : value(type);
    String wide = convert(step, type, "index");
    boolean movesBase = random.nextBoolean();
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      base = movesBase ? advance(base, wide) : base;
      offset = movesBase ? offset : combine(type, "addi", offset, step);
      access(kind, base, offset, type);
      if (random.nextInt(6) == 0) {
        access(kind, base, value(type), type);
      }
    }
  }

  private void nested(String head, Runnable body) {
    int mark = visible.size();
    line("%s", head);
    depth++;
    body.run();
    depth--;
    line("}");
    visible.subList(mark, visible.size()).clear();
  }

  private void loop(String carried) {
    String type = anyType();
    String name = "%v" + names++;
    int lower = random.nextInt(4) * 40 - 40;
    int step = 1 + random.nextInt(2) * 7;
    String upper = constant(type, lower + step * random.nextInt(6));
    String head =
        "%1$s:2 = scf.for %1$s_i = %2$s to %3$s step %4$s iter_args(%1$s_x = %5$s, %1$s_p = %6$s) -> (%7$s, %8$s)%9$s {"
            .formatted(
                name,
                constant(type, lower),
                hidden(upper, type),
                hidden(constant(type, step), type),
                value(carried),
                recent(POINTER),
                carried,
                POINTER,
                type.equals("index") ? "" : " : " + type);
    nested(
        head,
        () -> {
          visible.addAll(
              List.of(
                  new Named(name + "_i", type),
                  new Named(name + "_x", carried),
                  new Named(name + "_p", POINTER)));
          convert(name + "_i", type, anyType());
          statements(4);
          access(random.nextInt(4), recent(POINTER), name + "_x", carried);
          String next =
              combine(
                  carried,
                  "addi addi addi subi muli".split(" ", -1)[random.nextInt(5)],
                  name + "_x",
                  value(carried));
          line(
              "scf.yield %s, %s : %s, %s",
              next,
              random.nextInt(4) == 0 ? recent(POINTER) : advance(name + "_p", value("index")),
              carried,
              POINTER);
        });
    if (random.nextBoolean()) {
      visible.addAll(List.of(new Named(name + "#0", carried), new Named(name + "#1", POINTER)));
    }
  }

  /** Sometimes a constant is made to look like any number. */
  private String hidden(String constant, String type) {
    return random.nextInt(3) == 0 ? combine(type, "ori", constant, constant) : constant;
  }
}

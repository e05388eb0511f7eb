package dev.stride.polyhedral.nest;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Generates a C kernel without undefined behaviour that has all that people do to loops: narrow and
 * unsigned counters, steps, reversed and triangular ranges, early exits, rare conditions, wrapping
 * subscripts, strides of either sign, and transfers of whole rows.
 */
final class RandomNest {
  private static final List<String> INTEGERS =
      List.of("unsigned char", "unsigned short", "unsigned", "U64");

  /** A type for a counter, and one more than its largest value that we use. */
  private record CounterType(String name, long limit) {
    boolean holds(long least, long most) {
      return most + 6 < limit && least > (name.startsWith("unsigned") ? -1 : 6 - limit);
    }
  }

  private static final List<CounterType> COUNTER_TYPES =
      List.of(
          new CounterType("int", 1L << 31),
          new CounterType("long", 1L << 31),
          new CounterType("unsigned", 1L << 31),
          new CounterType("unsigned long", 1L << 31),
          new CounterType("short", 1 << 15),
          new CounterType("unsigned short", 1 << 16),
          new CounterType("signed char", 1 << 7),
          new CounterType("unsigned char", 1 << 8));

  private record Header(Index counter, String opening, String closing) {}

  /** No size may be larger. */
  final int largestSize;

  /** No size may be smaller. */
  final int leastSize;

  final boolean mayOverlap;

  private final Dice dice;
  private final int depth;
  private final String scalarType;
  private final List<String> elementTypes;
  private final String sizeType;
  private final Expressions expressions;
  private final Map<String, String> declared = new LinkedHashMap<>();
  private final StringBuilder body = new StringBuilder();

  RandomNest(Dice dice) {
    this.dice = dice;
    this.depth = dice.pick(2, 2, 2, 3, 3, 3, 4);
    this.largestSize =
        depth == 2 ? dice.pick(133, 133, 70) : depth == 3 ? dice.pick(35, 35, 67) : 18;
    String kind = dice.pick("float", "double", "unsigned", "U64", "mixed");
    boolean isMixed = kind.equals("mixed");
    this.scalarType = isMixed ? dice.among(INTEGERS) : kind;
    this.elementTypes =
        Stream.generate(() -> isMixed ? dice.among(INTEGERS) : kind).limit(4).toList();
    this.mayOverlap = !isMixed && dice.chance(0.8);
    this.sizeType =
        dice.pick(
            "int", "int", "long", "long", "unsigned", "unsigned long", "short", "unsigned char");
    this.leastSize = (sizeType.startsWith("unsigned") || dice.chance(0.5)) ? 0 : -2;
    List<Index> sizes =
        Stream.of("n", "m", "k")
            .map(name -> new Index(name, leastSize, largestSize, staysUnsigned(sizeType)))
            .toList();
    this.expressions = new Expressions(dice, sizes, scalarType);
    for (int nests = dice.pick(1, 1, 2, 2, 3); nests > 0; nests--) {
      loop();
      perhapsStatement(0.1);
    }
  }

  /** Narrower types are promoted to {@code int}. */
  private static boolean staysUnsigned(String type) {
    return type.equals("unsigned") || type.equals("unsigned long");
  }

  String definition(String name) {
    StringBuilder text = new StringBuilder("__attribute__((noinline)) U64 " + name + "(");
    for (int array = 0; array < 4; array++) {
      boolean isRestricted = !mayOverlap && elementTypes.stream().distinct().count() == 1;
      text.append(
          "%s *%s%c, "
              .formatted(elementTypes.get(array), isRestricted ? "restrict " : "", 'A' + array));
    }
    text.append(
        "%1$s n, %1$s m, %1$s k, int p, %2$s s, unsigned w) {\n%3$s x = 1, y = 2; int t = 0;\n"
            .formatted(sizeType, sizeType.endsWith("long") ? "long" : "int", scalarType));
    declared.forEach((counter, type) -> text.append("%s %s = 0;\n".formatted(type, counter)));
    text.append(body).append("done:\n");
    text.append(dice.chance(0.5) ? "D[0] = x;\n" : "")
        .append(dice.chance(0.5) ? "D[1] = y;\n" : "");
    text.append("return 0");
    Stream.concat(declared.keySet().stream(), Stream.of("t"))
        .filter(each -> dice.odd(2))
        .forEach(each -> text.append(" + (U64)%s * %d".formatted(each, text.length())));
    return text.append(";\n}\n").toString();
  }

  @FormatMethod
  private void line(String format, Object... arguments) {
    body.append(format.formatted(arguments)).append('\n');
  }

  private void loop() {
    boolean isRare = dice.odd(2);
    if (isRare) {
      line("if (%s) {", expressions.rareCondition());
    }
    Header header = open();
    if (dice.odd(0.3)) {
      line("if (%s) %s;", expressions.condition(), dice.pick("break", "continue", "goto done"));
    }
    loopBody();
    if (dice.odd(0.3)) {
      line("if (%s) %s;", expressions.condition(), dice.pick("break", "goto done"));
    }
    close(header);
    if (isRare) {
      line("}");
    }
  }

  private void loopBody() {
    int open = expressions.counters.size();
    if (open == depth || dice.odd(0.5)) {
      for (int count = dice.pick(1, 1, 1, 2, 2, 3); count > 0; count--) {
        statement();
      }
    } else if (open == depth - 1 && dice.chance(0.25)) {
      dotProduct();
    } else {
      perhapsStatement(0.15);
      for (int count = dice.chance(0.2) ? 2 : 1; count > 0; count--) {
        loop();
      }
      perhapsStatement(0.15);
    }
  }

  private void dotProduct() {
    if (!dice.odd(1)) {
      line("x = %s;", expressions.value(0, 0));
    }
    Header header = open();
    line("x += %s * %s;", expressions.value(0, 0), expressions.value(0, 0));
    perhapsStatement(0.2);
    close(header);
    line("%s = x;", expressions.access(0));
  }

  private Header open() {
    List<Index> bounds = bounds();
    Header header = header("i" + declared.size(), bounds.get(0), bounds.get(1));
    line("%s", header.opening);
    expressions.counters.add(header.counter);
    return header;
  }

  private void close(Header header) {
    expressions.counters.remove(header.counter);
    line("%s", header.closing);
  }

  /** The first value of a loop, and the one after its last. */
  private List<Index> bounds() {
    Index first = Index.of(dice.pick(0, 0, 1, 2));
    Index low = expressions.twist(first, false);
    Index high = expressions.twist(expressions.size().plus(dice.pick(0, 0, 0, -1, -3)), false);
    List<Index> bounds = List.of(low, high);
    if (!expressions.counters.isEmpty() && dice.chance(0.2)) {
      Index outer = expressions.counter().plus(dice.pick(0, 1));
      bounds =
          dice.among(
              List.of(
                  List.of(outer, high),
                  List.of(low, outer),
                  List.of(outer, outer.plus(dice.pick(3, 9)))));
    }
    boolean isTooLong =
        bounds.stream().anyMatch(each -> Math.max(each.high(), -each.low()) > 2L * largestSize);
    return (isTooLong || dice.odd(1))
        ? List.of(first, Index.of(dice.pick(2, 4, 9, 16, 17)))
        : bounds;
  }

  private Header header(String name, Index low, Index high) {
    long least = Math.min(low.low(), high.low());
    long most = Math.max(low.high(), high.high());
    List<CounterType> fitting = new ArrayList<>(COUNTER_TYPES);
    fitting.removeIf(each -> !each.holds(least, most));
    String type = dice.odd(3) ? dice.among(fitting).name : dice.pick("int", "long");
    declared.put(name, type);
    boolean isUnsigned = type.startsWith("unsigned");
    String from = (isUnsigned ? low : low.signed()).text();
    String to = (isUnsigned ? high : high.signed()).text();
    int step = dice.odd(1) ? dice.pick(2, 3, 5) : 1;
    Index counter = new Index(name, low.low(), most, staysUnsigned(type));
    if (dice.odd(0.5)) {
      return new Header(
          counter,
          "%s = %s; do {".formatted(name, from),
          "} while ((%s += %d) < %s);".formatted(name, step, to));
    }
    String form = "for (%1$s = %2$s; %1$s < %3$s; %1$s += %4$d) {";
    if (dice.odd(1.5)) {
      form =
          isUnsigned
              ? "for (%1$s = %3$s; %1$s-- > %2$s;) {"
              : "for (%1$s = %3$s - 1; %1$s >= %2$s; %1$s -= %4$d) {";
    } else if (step == 1 && low.high() <= high.low() && dice.odd(3)) {
      form = form.replace("<", "!=");
    } else if (dice.odd(1)) {
      form = form.replace("<", "<=");
    }
    return new Header(counter, form.formatted(name, from, to, step), "}");
  }

  private void perhapsStatement(double chance) {
    if (dice.chance(chance)) {
      statement();
    }
  }

  private void statement() {
    int array = dice.pick(0, 0, 0, 1, 1, 2);
    String update =
        (!expressions.isReal() && dice.odd(3))
            ? dice.pick("^=", "|= 1 +", "*= 1u |")
            : dice.pick("+=", "+=", "-=");
    if (dice.odd(1)) {
      line("if (%s) {", expressions.condition());
      statement();
      line("} else {");
      perhapsStatement(0.4);
      line("}");
    } else if (dice.odd(1)) {
      line("%s", oddStatement(array));
    } else if (dice.chance(0.2)) {
      line(
          "%s %s %s;",
          dice.pick("x", "x", "y"), dice.pick("=", update, update), expressions.value(0, 2));
    } else {
      line(
          "%s %s %s;",
          expressions.access(array), dice.pick("=", update), expressions.value(array, 2));
    }
  }

  private String oddStatement(int array) {
    String counter = expressions.counter().signed().text();
    String form =
        dice.pick(
            "{ %2$s z = x; x = y; y = z; }",
            "y = x;",
            "t = %1$s;",
            "t += %1$s - 9;",
            "if (%1$s == 66) note(t);",
            "if (p > 0) t += %1$s / p;",
            "{ %2$s z = %5$s; if (z > x) { x = z; t = %1$s; } }",
            "__builtin_memmove(&%3$s, &%4$s, 2 * sizeof *%6$c);",
            "if (s > 0) __builtin_memset(%6$c + %1$s %% 200 * s, 0, s * sizeof *%6$c);",
            "if (s < 0) __builtin_memset(%6$c + %1$s %% 200 * s, 0, -s * sizeof *%6$c);",
            "if (s < 0) __builtin_memmove(%6$c + %1$s %% 200 * s, D, -s * sizeof *%6$c);",
            "switch (%1$s %% 4) { case 0: x = y; case 2: %3$s = x; break; case -1: t++; }");
    boolean isShort =
        expressions.counters.stream().allMatch(each -> Math.max(each.high(), -each.low()) < 200);
    return (isShort ? form.replace(" %% 200", "") : form)
        .formatted(
            counter,
            scalarType,
            expressions.access(array),
            expressions.access(3),
            expressions.value(0, 2),
            'A' + array);
  }
}

package dev.stride.scev;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes small functions of two i4 parameters, full of what scalar evolution describes: loops with
 * all kinds of counters and exits, flags that are often broken, casts, and choices between
 * pointers.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
public final class RandomLoops {
  static final String PRELUDE =
      """
      @memory = global [64 x i8] zeroinitializer, align 8
      declare void @exit(i32)
      declare void @llvm.assume(i1)
      define void @leave(i1 %now) {
        br i1 %now, label %out, label %back
      out:
        call void @exit(i32 0)
        unreachable
      back:
        ret void
      }
      """;
  private static final String POINTER = "ptr";
  private static final String[] TYPES = {
    "i4", "i4", "i4", "i4", "i4", "i3", "i8", "i8", "i64", "i128"
  };
  private static final String[] WRAP = {"", "", "nsw", "nsw", "nuw", "nuw nsw"};
  private static final String[] CONDITIONS =
      "eq ne ne ne slt slt sle sgt sge ult ult ule ugt uge".split(" ");

  private record Named(String name, String type) {
    @Override
    public String toString() {
      return type + " " + name;
    }
  }

  private final Random random;
  private final boolean accessesOften;
  private final StringBuilder text = new StringBuilder();
  private final List<Named> visible =
      new ArrayList<>(List.of(new Named("%a", "i4"), new Named("%b", "i4")));
  private String block = "entry";
  private int names;
  private int depth;

  private RandomLoops(Random random, boolean accessesOften) {
    this.random = random;
    this.accessesOften = accessesOften;
  }

  static String module(long seed, int functions) {
    return module(seed, functions, false);
  }

  /** Its first function is a helper. */
  public static String module(long seed, int functions, boolean accessesOften) {
    Random random = new Random(seed);
    return IntStream.range(0, functions)
        .mapToObj(number -> new RandomLoops(random, accessesOften).function("f" + number))
        .collect(Collectors.joining("", PRELUDE, ""));
  }

  private String function(String name) {
    statements(2);
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      guardedLoop();
    }
    statements(1);
    Named result = convert(recent(each -> true), "i8");
    jump("end");
    return "define i8 @%s(i4 %s %%a, i4 %%b) %s {\nentry:\n%s  ret %s\n}\n"
        .formatted(name, pick("", "", "noundef"), pick("", "", "mustprogress"), text, result);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private void line(String format, Object... arguments) {
    text.append("  ").append(format.formatted(arguments)).append('\n');
  }

  private Named fresh(String type) {
    return new Named("%v" + names++, type);
  }

  private Named define(Named value, String format, Object... arguments) {
    line("%s = %s", value.name, format.formatted(arguments));
    visible.add(value);
    return value;
  }

  private Named value(String type, String format, Object... arguments) {
    return define(fresh(type), format, arguments);
  }

  private String label() {
    return "b" + names++;
  }

  private void start(String label) {
    text.append(label).append(":\n");
    block = label;
  }

  private void jump(String label) {
    line("br label %%%s", label);
    start(label);
  }

  private void forget(int kept) {
    visible.subList(kept, visible.size()).clear();
  }

  private Named recent(Predicate<Named> test) {
    List<Named> fitting = visible.stream().filter(test).toList();
    return fitting.isEmpty()
        ? null
        : fitting.get(
            fitting.size()
                - 1
                - random.nextInt(oneIn(2) ? fitting.size() : Math.min(3, fitting.size())));
  }

  private Named integer() {
    return recent(each -> !each.type.equals(POINTER) && !each.type.equals("i1"));
  }

  private Named constant(String type) {
    if (type.equals(POINTER)) {
      return new Named(
          "getelementptr (i8, ptr @memory, i64 %s)".formatted(pick("24", "32", "32", "40")), type);
    }
    return new Named(
        type.equals("i1")
            ? pick("true", "false")
            : pick(
                "0", "0", "1", "1", "1", "2", "2", "3", "4", "-1", "-1", "-2", "-3", "-8", "7",
                "6"),
        type);
  }

  private Named any(String type) {
    Named known = recent(each -> each.type.equals(type));
    if (oneIn(3) || (known == null && (type.equals(POINTER) || oneIn(2)))) {
      return constant(type);
    }
    return known != null ? known : convert(integer(), type);
  }

  private static int width(String type) {
    return Integer.parseInt(type.substring(1));
  }

  private Named convert(Named from, String type) {
    if (from.type.equals(POINTER)) {
      return value(type, "ptrtoint %s to %s", from, type);
    }
    return from.type.equals(type)
        ? from
        : value(
            type,
            "%s %s to %s",
            width(type) < width(from.type) ? "trunc" : pick("sext", "zext"),
            from,
            type);
  }

  private Named compare(Named left, Named right) {
    boolean swaps = oneIn(4);
    return value(
        "i1",
        "icmp %s %s, %s",
        pick(CONDITIONS),
        swaps ? right : left,
        (swaps ? left : right).name);
  }

  private Named condition() {
    Named left = integer();
    return compare(left, any(left.type));
  }

  private void statements(int most) {
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      switch (random.nextInt(16)) {
        case 0, 1, 2, 3, 4 -> arithmetic();
        case 5, 6 -> convert(recent(each -> true), pick(TYPES));
        case 7 -> bits();
        case 8 -> select();
        case 9 -> pointer();
        case 10 -> diamond();
        case 11 -> line("store i8 0, %s", offset(constant(POINTER), integer()));
        case 12 -> line("call void @%s(%s)", pick("leave", "leave", "llvm.assume"), condition());
        case 13 -> intrinsic();
        default -> guardedLoop();
      }
      if (accessesOften && depth > 0) {
        line(
            "store %s 0, %s, align 1",
            pick("i8", "i8", "i16"), oneIn(4) ? any(POINTER) : offset(any(POINTER), integer()));
      }
    }
  }

  private void arithmetic() {
    Named left = integer();
    Named right = any(left.type);
    String operator =
        pick(
            "add", "add", "add", "sub", "sub", "mul", "mul", "shl", "udiv", "urem", "sdiv", "srem");
    boolean wraps = operator.length() == 3;
    Named result =
        value(left.type, "%s %s %s, %s", operator, wraps ? pick(WRAP) : "", left, right.name);
    if (oneIn(3)) {
      convert(result, pick(TYPES));
    }
  }

  private void bits() {
    Named left = integer();
    Named amount = constant(left.type);
    if (oneIn(4)) {
      left = value(left.type, "shl %s, %s", left, pick("1", "2"));
      left = oneIn(2) ? left : value(left.type, "add %s, %s", left, amount.name);
      value(left.type, "ashr %s, %s", left, pick("1", "2"));
    } else {
      value(
          left.type,
          "%s %s, %s",
          pick("and", "and", "or", "or disjoint", "xor", "lshr", "ashr"),
          left,
          (oneIn(4) ? any(left.type) : amount).name);
    }
  }

  private void intrinsic() {
    Named left = integer();
    String name = pick("smax", "smin", "umax", "umin", "usub.sat", "uadd.sat", "abs");
    value(
        left.type,
        "call %s @llvm.%s.%s(%s, %s)",
        left.type,
        name,
        left.type,
        left,
        name.equals("abs") ? "i1 false" : any(left.type));
  }

  private void select() {
    Named left = integer();
    Named right = any(left.type);
    Named test = compare(left, right);
    if (oneIn(3)) {
      logic(test, condition());
    } else {
      value(
          left.type,
          "select %s, %s, %s",
          test,
          oneIn(2) ? left : any(left.type),
          oneIn(2) ? right : left);
    }
  }

  private Named logic(Named first, Named second) {
    return value(
        "i1",
        pick(
            "and %s, %3$s",
            "or %s, %3$s", "select %s, %s, i1 false", "select %s, i1 true, %s", "xor %s, true"),
        first,
        second,
        second.name);
  }

  private Named offset(Named base, Named index) {
    return value(
        POINTER,
        "getelementptr %s %s, %s, %s",
        pick("", "inbounds", "inbounds", "nuw"),
        pick("i8", "i8", "i16"),
        base,
        index);
  }

  private void pointer() {
    Named base = any(POINTER);
    Named test = oneIn(4) ? compare(base, any(POINTER)) : condition();
    value(
        POINTER,
        "select %s, %s, %s",
        test,
        oneIn(3) ? base : offset(base, any("i4")),
        oneIn(3) ? base : offset(base, any("i4")));
  }

  private void diamond() {
    String type = pick(POINTER, POINTER, "i4", "i1");
    Named base = any(type);
    List<String> sides = List.of(label(), label());
    String join = label();
    line("br %s, label %%%s, label %%%s", condition(), sides.get(0), sides.get(1));
    List<String> entries = new ArrayList<>();
    for (String side : sides) {
      int kept = visible.size();
      start(side);
      statements(1);
      Named chosen = oneIn(3) ? base : type.equals(POINTER) ? offset(base, any("i4")) : any(type);
      entries.add(random.nextInt(entries.size() + 1), "[ %s, %%%s ]".formatted(chosen.name, block));
      line("br label %%%s", join);
      forget(kept);
    }
    start(join);
    value(type, "phi %s %s", type, String.join(", ", entries));
  }

  private void guardedLoop() {
    if (depth == 2 || names > 70) {
      return;
    }
    String type = oneIn(6) ? POINTER : pick(TYPES);
    Named first = any(type);
    Named bound = type.equals(POINTER) ? offset(first, any("i4")) : any(type);
    if (oneIn(2)) {
      loop(first, bound);
      return;
    }
    String inside = label();
    String after = label();
    Named otherwise = any("i8");
    line(
        "br %s, label %%%s, label %%%s",
        compare(oneIn(3) ? constant(type) : first, bound), inside, after);
    String before = block;
    int kept = visible.size();
    start(inside);
    loop(first, bound);
    Named result = convert(recent(each -> true), "i8");
    String last = block;
    forget(kept);
    jump(after);
    value("i8", "phi i8 [ %s, %%%s ], [ %s, %%%s ]", otherwise.name, before, result.name, last);
  }

  private record Carried(Named phi, Named initial, Named step, Named next) {}

  private Carried carried(Named initial) {
    String type = initial.type.equals(POINTER) ? "i4" : initial.type;
    Named step =
        oneIn(4)
            ? any(type)
            : new Named(pick("1", "1", "1", "-1", "-1", "2", "2", "-2", "3", "-3", "4"), type);
    return new Carried(fresh(initial.type), initial, step, fresh(initial.type));
  }

  private void loop(Named first, Named bound) {
    List<Carried> all = new ArrayList<>(List.of(carried(first)));
    while (oneIn(2) && all.size() < 3) {
      all.add(carried(any(pick(first.type, "i4", "i8", POINTER))));
    }
    String before = block;
    String header = label();
    String latch = label();
    String exit = label();
    jump(header);
    all.forEach(
        each ->
            define(
                each.phi,
                "phi %s [ %s, %%%s ], [ %s, %%%s ]",
                each.phi.type,
                each.initial.name,
                before,
                each.next.name,
                latch));
    depth++;
    int shape = random.nextInt(6);
    int kept = shape < 3 ? leaveIf(all.get(0).phi, bound, exit) : Integer.MAX_VALUE;
    statements(3);
    if (oneIn(5)) {
      kept =
          Math.min(
              kept,
              leaveIf(all.get(all.size() - 1).phi, any(all.get(all.size() - 1).phi.type), exit));
    }
    all.forEach(this::advance);
    statements(1);
    if (shape >= 2) {
      kept = Math.min(kept, leaveIf(oneIn(4) ? all.get(0).phi : all.get(0).next, bound, exit));
    }
    depth--;
    jump(latch);
    line("br label %%%s", header);
    forget(kept);
    start(exit);
  }

  private void advance(Carried carried) {
    Named phi = carried.phi;
    if (phi.type.equals(POINTER)) {
      define(
          carried.next,
          "getelementptr %s i8, %s, %s",
          pick("", "inbounds", "inbounds", "nuw"),
          phi,
          carried.step);
    } else if (oneIn(8)) {
      define(
          carried.next,
          "%s %s, %s",
          pick("add", "add", "mul", "lshr", "shl", "ashr", "udiv"),
          oneIn(3) ? any(phi.type) : phi,
          any(phi.type).name);
    } else {
      define(
          carried.next,
          "%s %s %s, %s",
          pick("add", "add", "add", "sub"),
          pick(WRAP),
          phi,
          carried.step.name);
    }
  }

  /** Says how many values are visible at this exit. */
  private int leaveIf(Named counter, Named bound, String exit) {
    String stay = label();
    if (oneIn(12) && !counter.type.equals(POINTER)) {
      line("switch %s, label %%%s [ %s, label %%%s ]", counter, stay, constant(counter.type), exit);
    } else {
      Named tested =
          (oneIn(6) && !counter.type.equals(POINTER)) ? convert(counter, pick(TYPES)) : counter;
      Named test =
          compare(tested, (tested.type.equals(bound.type) && !oneIn(8)) ? bound : any(tested.type));
      test = oneIn(6) ? logic(test, compare(counter, any(counter.type))) : test;
      line(
          oneIn(4) ? "br %s, label %%%3$s, label %%%2$s" : "br %s, label %%%s, label %%%s",
          test,
          stay,
          exit);
    }
    start(stay);
    return visible.size();
  }
}

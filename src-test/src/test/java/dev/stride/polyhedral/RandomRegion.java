package dev.stride.polyhedral;

import dev.stride.core.machine.Bits;
import dev.stride.core.machine.RuntimeValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Generates a function of loop nests as an unoptimising front end would write it, with branches on
 * counters and on data, scalars that are used afterwards, and calls that part its regions.
 */
@SuppressWarnings("AnnotateFormatMethod")
final class RandomRegion {
  /** The second buffer starts this many elements after the first, at most. */
  static final int APART = 600;

  private static final String MODULE =
      """
      target datalayout = "e-m:e-i64:64-i128:128-n8:16:32:64-S128"
      @memory = global [1200 x i32] [%s]
      @notes = global i32 0
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare i32 @llvm.smin.i32(i32, i32)
      define i32 @kernel(i32 %%n, i32 %%m, i32 %%ld, ptr %%A, ptr %%B) {
      entry:
      %s}
      define i32 @drive(i32 %%n, i32 %%m, i32 %%ld, i32 %%apart) optnone noinline {
      entry:
        %%A = getelementptr i32, ptr @memory, i32 300
        %%B = getelementptr i32, ptr %%A, i32 %%apart
        %%result = call i32 @kernel(i32 %%n, i32 %%m, i32 %%ld, ptr %%A, ptr %%B)
        call void @note(i32 %%result)
        %%notes = load i32, ptr @notes
        ret i32 %%notes
      }
      define void @note(i32 %%value) optnone noinline {
        %%old = load i32, ptr @notes
        %%scaled = mul i32 %%old, 31
        %%new = add i32 %%scaled, %%value
        store i32 %%new, ptr @notes
        ret void
      }

      define i32 @checksum(i32 %%n, i32 %%m, i32 %%ld, i32 %%apart) optnone noinline {
      entry:
        %%result = call i32 @drive(i32 %%n, i32 %%m, i32 %%ld, i32 %%apart)
        br label %%loop
      loop:
        %%at = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
        %%sum = phi i32 [ %%result, %%entry ], [ %%new, %%loop ]
        %%address = getelementptr i32, ptr @memory, i32 %%at
        %%value = load i32, ptr %%address
        %%scaled = mul i32 %%sum, 31
        %%new = add i32 %%scaled, %%value
        %%next = add i32 %%at, 1
        %%more = icmp ult i32 %%next, 1200
        br i1 %%more, label %%loop, label %%done
      done:
        ret i32 %%new
      }
      """;

  private final Random random;
  private final StringBuilder code = new StringBuilder();
  private final List<String> counters = new ArrayList<>();
  private final int rowLength;
  private int names;
  private int budget = 14;

  private RandomRegion(long seed) {
    this.random = new Random(seed * 7919);
    this.rowLength = random.nextInt(4);
  }

  static String module(long seed) {
    RandomRegion region = new RandomRegion(seed);
    region.function();
    String data =
        region
            .random
            .ints(1200, -9, 10)
            .mapToObj(each -> "i32 " + each)
            .collect(Collectors.joining(", "));
    return MODULE.formatted(data, region.code);
  }

  /** For its {@code drive} and {@code checksum}. */
  static List<RuntimeValue> input(Random random) {
    return IntStream.of(
            random.nextInt(8) - 1,
            random.nextInt(8) - 1,
            random.nextInt(3) == 0 ? 3 : 9,
            random.nextBoolean() ? random.nextInt(1 << random.nextInt(7)) : APART)
        .mapToObj(number -> (RuntimeValue) Bits.of(number, 32))
        .toList();
  }

  private void line(String format, Object... arguments) {
    code.append("  ").append(format.formatted(arguments)).append('\n');
  }

  private String value(String format, Object... arguments) {
    String name = "%v" + names++;
    line("%s = %s", name, format.formatted(arguments));
    return name;
  }

  private String label() {
    return "b" + names++;
  }

  private void begin(String label) {
    code.append(label).append(":\n");
  }

  private void fallInto(String label) {
    line("br label %%%s", label);
    begin(label);
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }

  private boolean oneIn(int times) {
    return random.nextInt(times) == 0;
  }

  private String load(String address) {
    return value("load i32, ptr %s", address);
  }

  private String scalar() {
    return pick("%s0", "%s1", "%s2");
  }

  private void function() {
    List<String> variables = List.of("%s0", "%s1", "%s2", "%i0", "%i1", "%i2");
    variables.forEach(name -> line("%s = alloca i32", name));
    variables.forEach(name -> line("store i32 %d, ptr %s", random.nextInt(3), name));
    fallInto(label());
    loop();
    statements(0);
    String sum = "0";
    for (String name : variables) {
      sum = oneIn(3) ? sum : value("add i32 %s, %s", value("mul i32 %s, 31", sum), load(name));
    }
    line("ret i32 %s", sum);
  }

  private void statements(int nesting) {
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      switch ((budget-- > 0 && nesting < 2) ? random.nextInt(12) : 7 + random.nextInt(5)) {
        case 0, 1, 2 -> {
          if (counters.size() < 3) {
            loop();
          }
        }
        case 3 -> branch(condition(), nesting);
        case 4, 5 ->
            branch(value("icmp sgt i32 %s, %d", data(), random.nextInt(5) - 2), nesting + 1);
        case 6 -> cases();
        case 7, 8 -> line("store i32 %s, ptr %s", data(), scalar());
        case 9 -> rare();
        default -> line("store i32 %s, ptr %s", data(), address());
      }
    }
  }

  private void rare() {
    switch (random.nextInt(6)) {
      case 0 -> line("call void @note(i32 %s)", data());
      case 1 ->
          line(
              "call void @llvm.memset.p0.i64(ptr %s, i8 %d, i64 %d, i1 false)",
              address(), random.nextInt(2), pick(2, 4, 8));
      default -> {
        String first = load("%s0");
        line("store i32 %s, ptr %%s0", load("%s1"));
        line("store i32 %s, ptr %%s1", first);
      }
    }
  }

  /** Under a branch on data there are mostly no loops, which would reject the region. */
  private void branch(String condition, int nesting) {
    String then = label();
    String join = label();
    String otherwise = random.nextBoolean() ? label() : join;
    line("br i1 %s, label %%%s, label %%%s", condition, then, otherwise);
    for (String arm : Stream.of(then, otherwise).filter(each -> !each.equals(join)).toList()) {
      begin(arm);
      if (nesting == 1 && oneIn(3)) {
        branch(value("icmp slt i32 %s, 3", data()), 2);
      }
      statements(nesting == 0 ? 0 : 2);
      line("br label %%%s", join);
    }
    begin(join);
  }

  private void cases() {
    String first = label();
    String second = label();
    String join = label();
    line(
        "switch i32 %s, label %%%s [i32 0, label %%%s i32 2, label %%%s i32 3, label %%%s i32 -1, label %%%s]",
        random.nextBoolean() ? affine() : data(), join, first, second, second, join);
    begin(first);
    statements(2);
    line("br label %%%s", pick(second, join));
    begin(second);
    statements(2);
    fallInto(join);
  }

  private void loop() {
    String counter = "%i" + counters.size();
    int step = pick(1, 1, 1, 1, 2, 3, -1, -2);
    String start = oneIn(2) ? "0" : affine();
    String end = oneIn(2) ? pick("%n", "%m", "4") : affine();
    String predicate =
        step > 0 ? pick("slt", "slt", "slt", "sle", "ne", "ult") : pick("sgt", "sge");
    line("store i32 %s, ptr %s", step > 0 ? start : end, counter);
    String head = label();
    String exit = label();
    Supplier<String> goesOn =
        () -> value("icmp %s i32 %s, %s", predicate, load(counter), step > 0 ? end : start);
    boolean isRotated = oneIn(3);
    if (isRotated && !oneIn(3)) {
      continueIf(goesOn.get(), exit);
    }
    fallInto(head);
    if (!isRotated) {
      continueIf(goesOn.get(), exit);
    }
    counters.add(counter);
    statements(0);
    if (oneIn(10)) {
      continueIf(condition(), exit);
    }
    counters.remove(counter);
    line("store i32 %s, ptr %s", value("add %si32 %s, %d", flag(), load(counter), step), counter);
    line(
        isRotated
            ? "br i1 " + goesOn.get().replace("%", "%%") + ", label %%%s, label %%%s"
            : "br label %%%s",
        head,
        exit);
    begin(exit);
  }

  private void continueIf(String condition, String exit) {
    String next = label();
    line("br i1 %s, label %%%s, label %%%s", condition, next, exit);
    begin(next);
  }

  private String flag() {
    return oneIn(5) ? "" : "nsw ";
  }

  /** Now and then it is that of a loop which has ended. */
  private String counter() {
    if (oneIn(15) && counters.size() < 3) {
      return load("%i" + counters.size());
    }
    return counters.isEmpty()
        ? pick("%n", "%m")
        : load(counters.get(random.nextInt(counters.size())));
  }

  private String affine() {
    String term = oneIn(3) ? pick("%n", "%m") : counter();
    int constant = random.nextInt(5) - 2;
    return switch (random.nextInt(20)) {
      case 0 -> value("%s i32 %s, %d", pick("sdiv", "srem"), term, pick(2, 3, -2));
      case 1 -> value("%s i32 %s, %d", pick("ashr", "and", "shl", "urem"), term, pick(1, 2, 3));
      case 2 -> value("call i32 @llvm.smin.i32(i32 %s, i32 %s)", term, pick("%m", "3"));
      case 3 ->
          value(
              "sext i%2$d %1$s to i32",
              value("trunc i32 %s to i%d", term, 2 + 6 * (constant & 1)), 2 + 6 * (constant & 1));
      case 4 -> value("select i1 %s, i32 %s, i32 1", value("icmp slt i32 %s, 2", counter()), term);
      case 5, 6, 7 -> value("%s %si32 %s, %s", pick("add", "sub"), flag(), term, counter());
      case 8, 9, 10, 11 -> value("add %si32 %s, %d", flag(), term, constant);
      default -> term;
    };
  }

  private String condition() {
    String test =
        value(
            "icmp %s i32 %s, %s",
            pick("slt", "sge", "eq", "ne", "ule"),
            affine(),
            oneIn(2) ? affine() : pick("1", "2", "-1"));
    return oneIn(5)
        ? value(
            pick("and i1 %s, %s", "or i1 %s, %s", "select i1 %s, i1 %s, i1 false"),
            test,
            condition())
        : test;
  }

  private String address() {
    String index = affine();
    if (rowLength > 1) {
      String row = value("mul %si32 %s, %s", flag(), counter(), rowLength == 2 ? "%ld" : "32");
      index = value("add nsw i32 %s, %s", row, oneIn(4) ? index : counter());
    }
    return value(
        "getelementptr %si32, ptr %s, i64 %s",
        oneIn(5) ? "" : "inbounds ", pick("%A", "%B"), value("sext i32 %s to i64", index));
  }

  private String data() {
    String left = load(oneIn(3) ? scalar() : address());
    return value(
        "%s i32 %s, %s", pick("add", "sub", "xor"), left, oneIn(3) ? affine() : load(scalar()));
  }
}

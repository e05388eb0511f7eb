package dev.stride.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Writes functions as a front end would: nested loops, branches and switches over stack variables,
 * with accesses that may overlap, calls that may throw, and arithmetic that invites simplification.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomCode {
  private static final String DECLARATIONS =
      """
      @g = global i8 0
      @h = global [4 x i8] zeroinitializer
      declare void @use(i8) memory(inaccessiblemem: readwrite)
      declare void @touch(ptr)
      declare i32 @__gxx_personality_v0(...)
      define i8 @peek(ptr %p) memory(argmem: read) nounwind willreturn {
        %v = load i8, ptr %p
        ret i8 %v
      }
      !0 = !{!"root"}
      !1 = !{!"one", !0, i64 0}
      !2 = !{!"other", !0, i64 0}
      !3 = !{!1, !1, i64 0}
      !4 = !{!2, !2, i64 0}
      """;
  private static final String[] OPERATORS =
      "add,add nsw,add nuw,sub,sub nuw,mul,mul nsw,and,and,or,or disjoint,xor,xor".split(",");
  private static final String[] PARTIAL =
      "shl,shl nuw,shl nsw,lshr,lshr exact,ashr,ashr exact,udiv,sdiv,urem,srem".split(",");
  static final String[] CONDITIONS = "eq ne slt sle sgt sge ult ule ugt uge".split(" ");

  private final Random random;
  private final StringBuilder text = new StringBuilder(DECLARATIONS);
  private final List<String> escapes = new ArrayList<>();
  private int names;

  private RandomCode(Random random) {
    this.random = random;
  }

  static String generate(Random random, int functions) {
    RandomCode code = new RandomCode(random);
    IntStream.range(0, functions).forEach(code::function);
    return code.text.toString();
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String value(String format, Object... arguments) {
    String instruction = format.formatted(arguments);
    line("  %%t%d = %s", names, instruction);
    return "%t" + names++;
  }

  private String label() {
    return "b" + names++;
  }

  private void continueAt(String target, String next) {
    line("  br label %%%s\n%s:", target, next);
  }

  private void function(int number) {
    line(
        "define i8 @f%d(i8 %%x, i8 %%y, ptr %%p, ptr noalias dereferenceable(4) %%q, ptr %%r) personality ptr @__gxx_personality_v0 {",
        number);
    line(
        "entry:\n  %%own = alloca [4 x i8]\n  %%shared = alloca i8\n  store i32 67305985, ptr %%own, align 1\n  store i8 0, ptr %%shared");
    for (String name : List.of("v0", "v1", "v2", "i0", "i1", "i2", "i3")) {
      line("  %%%1$s = alloca i8\n  store i8 %2$s, ptr %%%1$s", name, pick("%x", "%y", "1"));
    }
    escapes.clear();
    escapes.add("exit");
    statements(3);
    continueAt("exit", "pad");
    String caught = value("landingpad { ptr, i32 } cleanup");
    if (random.nextBoolean()) {
      line("  call void @use(i8 %s)", expression(1));
    }
    line("  resume { ptr, i32 } %s\nexit:", caught);
    line(
        "  ret i8 %s\n}",
        value(
            "xor i8 %s, %s",
            value("load i8, ptr %%v0"), value("load i8, ptr %s", pick("%v1", "%v2", "%own"))));
  }

  private void statements(int depth) {
    for (int count = random.nextInt(3) + depth / 2; count > 0; count--) {
      statement(depth);
    }
  }

  private void statement(int depth) {
    switch (random.nextInt(depth == 0 ? 10 : 18)) {
      case 0, 1, 2, 3 -> line("  store i8 %s, ptr %%v%d", expression(2), random.nextInt(3));
      case 4, 5 ->
          line(
              "  store %si8 %s, %s", pick("", "", "", "", "", "volatile "), expression(1), place());
      case 6, 7 -> update(place());
      case 8 -> call();
      case 9 -> leave();
      case 10, 11, 12 -> choose(depth);
      case 13 -> dispatch(depth);
      default -> loop(depth);
    }
  }

  private void update(String place) {
    line(
        "  store i8 %s, %s",
        value("add i8 %s, %s", value("load i8, %s", place), expression(1)), place);
  }

  private void call() {
    String call =
        random.nextBoolean()
            ? "void @use(i8 " + expression(1) + ")"
            : "void @touch(ptr " + pick("%shared", "%p", "null") + ")";
    if (random.nextBoolean()) {
      line("  call %s", call);
    } else {
      line("  invoke %1$s to label %%%2$s unwind label %%pad\n%2$s:", call, label());
    }
  }

  /** Breaks out of a loop, continues one, or returns. */
  private void leave() {
    String next = label();
    condition(escapes.get(random.nextInt(escapes.size())), next, 1);
    line("%s:", next);
  }

  private void choose(int depth) {
    List<String> labels = List.of(label(), label(), label());
    condition(labels.get(0), labels.get(1), 2);
    line("%s:", labels.get(0));
    statements(depth - 1);
    continueAt(labels.get(2), labels.get(1));
    statements(depth - 1);
    continueAt(labels.get(2), labels.get(2));
  }

  private void condition(String whenTrue, String whenFalse, int depth) {
    if (depth == 0 || random.nextInt(3) > 0) {
      line("  br i1 %s, label %%%s, label %%%s", comparison(1), whenTrue, whenFalse);
      return;
    }
    String second = label();
    boolean both = random.nextBoolean();
    condition(both ? second : whenTrue, both ? whenFalse : second, depth - 1);
    line("%s:", second);
    condition(whenTrue, whenFalse, depth - 1);
  }

  private void dispatch(int depth) {
    String[] labels = {label(), label(), label()};
    line(
        "  switch i8 %s, label %%%s [ i8 0, label %%%s i8 1, label %%%s ]\n%s:",
        expression(1), pick(labels), pick(labels), pick(labels), labels[0]);
    statements(depth - 1);
    continueAt(labels[1 + random.nextInt(2)], labels[1]);
    statements(depth - 1);
    continueAt(labels[2], labels[2]);
  }

  private void loop(int depth) {
    String head = label();
    String body = label();
    String end = label();
    String bound = random.nextBoolean() ? "2" : value("and i8 %s, 3", pick("%x", "%y"));
    line("  store i8 0, ptr %%i%d", depth);
    continueAt(random.nextInt(3) == 0 ? body : head, head);
    line(
        "  br i1 %s, label %%%s, label %%%s\n%2$s:",
        value("icmp slt i8 %s, %s", value("load i8, ptr %%i%d", depth), bound), body, end);
    line(
        "  store i8 %s, ptr %%i%d",
        value("add nsw i8 %s, 1", value("load i8, ptr %%i%d", depth)), depth);
    escapes.addAll(List.of(head, end));
    statement(0);
    statements(depth - 1);
    escapes.removeAll(List.of(head, end));
    continueAt(head, end);
  }

  /** As a load or a store ends. */
  private String place() {
    return "ptr "
        + switch (random.nextInt(6)) {
          case 0 -> pick("@g", "@h", "%shared", "%own", "%q");
          case 1 -> "%p" + pick("", ", !tbaa !3");
          case 2 -> "%r" + pick("", ", !tbaa !4");
          case 3 ->
              value(
                  "getelementptr inbounds i8, ptr %s, i8 %s",
                  pick("@h", "%own", "%q", "%p"), value("and i8 %s, 3", expression(0)));
          default ->
              value(
                  "getelementptr i8, ptr %s, i64 %d",
                  pick("@h", "%own", "%q", "%p"), random.nextInt(3));
        };
  }

  private String comparison(int depth) {
    return value("icmp %s i8 %s, %s", pick(CONDITIONS), expression(depth), expression(0));
  }

  private String expression(int depth) {
    return switch (random.nextInt(depth == 0 ? 6 : 16)) {
      case 0 -> pick("0", "1", "-1", "2", "3", "4", "127", "-128");
      case 1, 2 -> pick("%x", "%y");
      case 3, 4 -> value("load i8, ptr %%v%d", random.nextInt(3));
      case 5 -> value("load i8, ptr %%i%d", 1 + random.nextInt(3));
      case 6, 7, 8 -> value("load i8, %s", place());
      case 9 ->
          value("%s i8 %s, %s", pick(PARTIAL), expression(depth - 1), pick("1", "2", "3", "%y"));
      case 10 ->
          value(
              "select i1 %s, i8 %s, i8 %s",
              comparison(depth - 1), expression(depth - 1), expression(0));
      case 11 ->
          random.nextBoolean()
              ? value("zext i1 %s to i8", comparison(depth - 1))
              : value("call i8 @peek(ptr %s)", pick("%q", "@g", "%own"));
      default ->
          value("%s i8 %s, %s", pick(OPERATORS), expression(depth - 1), expression(depth - 1));
    };
  }
}

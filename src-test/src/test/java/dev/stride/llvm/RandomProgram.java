package dev.stride.llvm;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Writes a module whose functions move numbers between stack variables along random, often
 * irreducible, control flow, and whose {@code main} prints what they return.
 */
final class RandomProgram {
  private static final int VARIABLES = 5;

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private int temporaries;

  private RandomProgram(Random random) {
    this.random = random;
  }

  static String generate(Random random, int functions) {
    RandomProgram program = new RandomProgram(random);
    program.line("@format = constant [4 x i8] c\"%d\\0A\\00\"");
    program.line("declare i32 @printf(ptr, ...)");
    program.line(
        "define void @bump(ptr %p) { %v = load i32, ptr %p %w = add i32 %v, 1 store i32 %w, ptr %p ret void }");
    IntStream.range(0, functions).forEach(program::function);
    program.line("define i32 @main() {");
    for (int call = 0; call < 4 * functions; call++) {
      program.line(
          "call i32 (ptr, ...) @printf(ptr @format, i32 "
              + program.value("call i32 @f" + call / 4 + "(i32 " + random.nextInt() + ")")
              + ")");
    }
    program.line("ret i32 0 }");
    return program.text.toString();
  }

  private void line(String line) {
    text.append(line).append('\n');
  }

  private String value(String instruction) {
    String name = "%t" + temporaries++;
    line(name + " = " + instruction);
    return name;
  }

  private String variable() {
    return "%v" + random.nextInt(VARIABLES);
  }

  private String load() {
    return value("load i32, ptr " + variable());
  }

  private void function(int number) {
    int blocks = 1 + random.nextInt(10);
    line(
        "define i32 @f"
            + number
            + "(i32 %x) {\n%fuel = alloca i32\n%local = alloca i32\n%pointer = alloca ptr");
    for (int index = 0; index < VARIABLES; index++) {
      line(
          "%v"
              + index
              + " = alloca i32\nstore i32 "
              + (random.nextBoolean() ? "%x" : index)
              + ", ptr %v"
              + index);
    }
    line("store i32 30, ptr %fuel\nstore ptr " + variable() + ", ptr %pointer\nbr label %b0");
    for (int block = 0; block < blocks; block++) {
      block(block, () -> "label %b" + random.nextInt(blocks));
    }
    line("exit:");
    line("ret i32 " + value("xor i32 " + load() + ", " + value("mul i32 31, " + load())) + " }");
  }

  /** Each block burns fuel, so that every run ends. */
  private void block(int number, Supplier<String> target) {
    line("b" + number + ":");
    String fuel = value("sub i32 " + value("load i32, ptr %fuel") + ", 1");
    line("store i32 " + fuel + ", ptr %fuel");
    boolean setsLocal = random.nextBoolean();
    if (setsLocal) {
      line("store i32 " + load() + ", ptr %local");
    }
    line(
        "br i1 "
            + value("icmp eq i32 0, " + fuel)
            + ", label %exit, label %c"
            + number
            + "\nc"
            + number
            + ":");
    for (int count = random.nextInt(4); count > 0; count--) {
      statement(setsLocal);
    }
    String selector = value("urem i32 " + load() + ", 3");
    line(
        random.nextInt(3) == 0
            ? "br " + target.get()
            : "switch i32 %s, %s [i32 0, %s i32 1, %s]"
                .formatted(selector, target.get(), target.get(), target.get()));
  }

  private void statement(boolean mayReadLocal) {
    switch (random.nextInt(20)) {
      case 0 -> line("call void @bump(ptr " + variable() + ")");
      case 1 -> line("store ptr " + variable() + ", ptr %pointer");
      case 2, 3, 4 -> line("store i32 " + load() + ", ptr " + value("load ptr, ptr %pointer"));
      case 5, 6 -> line("mul i32 " + load() + ", " + load());
      case 7, 8, 9, 10 ->
          line(
              "store i32 "
                  + (mayReadLocal ? value("load i32, ptr %local") : load())
                  + ", ptr "
                  + variable());
      default ->
          line(
              "store i32 "
                  + value("add i32 " + load() + ", " + value("mul i32 7, " + load()))
                  + ", ptr "
                  + variable());
    }
  }
}

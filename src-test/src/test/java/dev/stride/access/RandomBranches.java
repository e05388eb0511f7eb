package dev.stride.access;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** The same for LLVM IR: selects, diamonds, triangles and loops around the accesses. */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomBranches {
  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<String> pointers = new ArrayList<>(List.of("%a", "%b"));
  private String block = "entry";
  private int names;

  private RandomBranches(Random random) {
    this.random = random;
  }

  static String generate(String name, Random random) {
    RandomBranches function = new RandomBranches(random);
    function.statements(12, 0);
    return """
        define i512 @%s(i1 %%c, i1 %%d, i1 %%e, i2 %%n) {
        entry:
        %%all = alloca i512
        %%slot = alloca ptr
        %%total = alloca i8
        store i512 u0x%s, ptr %%all
        store i8 1, ptr %%total
        %%a = getelementptr i8, ptr %%all, i64 20
        %%b = getelementptr i8, ptr %%all, i64 40
        store ptr %%a, ptr %%slot
        %s%%last = load i8, ptr %%total
        store i8 %%last, ptr %%all
        %%result = load i512, ptr %%all
        ret i512 %%result
        }
        """
        .formatted(name, new BigInteger(500, random).toString(16), function.text);
  }

  private void line(String format, Object... arguments) {
    text.append(format.formatted(arguments)).append('\n');
  }

  private String define(String format, Object... arguments) {
    line("%%v%s = %s", names, format.formatted(arguments));
    return "%v" + names++;
  }

  private String condition() {
    return List.of("%c", "%d", "%e").get(random.nextInt(3));
  }

  private String pointer() {
    return pointers.get(
        pointers.size() - 1 - random.nextInt(random.nextBoolean() ? 2 : pointers.size()));
  }

  private void statements(int most, int depth) {
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      switch (random.nextInt(depth < 2 ? 12 : 9)) {
        case 0, 1 ->
            pointers.add(
                define(
                    "select i1 %s, ptr %s, ptr %s",
                    condition(), pointer(), random.nextInt(6) == 0 ? "null" : pointer()));
        case 2, 3 ->
            pointers.add(
                define(
                    "getelementptr i8, ptr %s, i2 %s",
                    pointer(), random.nextBoolean() ? "%n" : "1"));
        case 4 ->
            pointers.add(
                define(
                    "load ptr, ptr %s",
                    define("select i1 %s, ptr %%slot, ptr %%slot", condition())));
        case 5, 6 -> line("store i8 %s, ptr %s", define("load i8, ptr %%total"), pointer());
        case 7, 8 ->
            line(
                "store i8 %s, ptr %%total",
                define(
                    "add i8 %s, %s",
                    define("load i8, ptr %s", pointer()),
                    define("mul i8 %s, 3", define("load i8, ptr %%total"))));
        case 9, 10 -> branch(depth);
        default -> loop(depth);
      }
    }
  }

  private void enter(String label) {
    line("%s:", label);
    block = label;
  }

  private void branch(int depth) {
    String join = "join" + names++;
    int direct = random.nextInt(4);
    List<String> entries = new ArrayList<>();
    line(
        "br i1 %s, label %%%s, label %%%s",
        condition(), direct == 0 ? join : join + ".0", direct == 1 ? join : join + ".1");
    if (direct < 2) {
      entries.add("[ %s, %%%s ]".formatted(pointer(), block));
    }
    for (int side = 0; side < 2; side++) {
      if (side != direct) {
        int mark = pointers.size();
        enter(join + "." + side);
        statements(2, depth + 1);
        entries.add("[ %s, %%%s ]".formatted(pointer(), block));
        line("br label %%%s", join);
        pointers.subList(mark, pointers.size()).clear();
      }
    }
    Collections.shuffle(entries, random);
    enter(join);
    pointers.add(define("phi ptr %s", String.join(", ", entries)));
  }

  /** It runs twice, and its latch is wherever its body ends. */
  private void loop(int depth) {
    String head = "head" + names++;
    line("br label %%%s", head);
    line("%1$s:\n%%%1$s.again = phi i1 [ true, %%%2$s ], [ false, LATCH.%1$s. ]", head, block);
    block = head;
    statements(4, depth + 1);
    String mark = "LATCH." + head + ".";
    text.replace(text.indexOf(mark), text.indexOf(mark) + mark.length(), "%" + block);
    line("br i1 %%%1$s.again, label %%%1$s, label %%%1$s.end", head);
    enter(head + ".end");
  }
}

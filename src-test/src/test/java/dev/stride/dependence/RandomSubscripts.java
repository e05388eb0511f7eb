package dev.stride.dependence;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Generates loops whose subscripts are narrow arithmetic that may wrap. The accesses are under a
 * condition, so a flag such as {@code nsw} need hold only in the iterations that use its value.
 */
final class RandomSubscripts {
  private final Random random;
  private final StringBuilder arithmetic = new StringBuilder();
  private final List<String> values = new ArrayList<>(List.of("%p", "%q", "%i"));
  private final List<String> addresses = new ArrayList<>();
  private int names;

  private RandomSubscripts(Random random) {
    this.random = random;
  }

  static String module(long seed, int functions) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder("@A = global [4096 x i8] zeroinitializer\n");
    for (int number = 0; number < functions; number++) {
      text.append(new RandomSubscripts(random).function(number));
    }
    return text.toString();
  }

  private String oneOf(String choices) {
    String[] words = choices.split("\\|", -1);
    return words[random.nextInt(words.length)];
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    arithmetic.append("  " + name + " = " + instruction + "\n");
    return name;
  }

  private String value() {
    return values.get(random.nextBoolean() ? values.size() - 1 : random.nextInt(values.size()));
  }

  private String operation() {
    String flags = oneOf("|nsw|nsw|nuw");
    String right = random.nextInt(3) == 0 ? value() : oneOf("1|2|3|4|-1|-2|-8|15");
    return switch (random.nextInt(8)) {
      case 0 -> define("shl %s i5 %s, %s".formatted(flags, value(), oneOf("0|1|2|3|%q")));
      case 1 -> define("%s i5 %s, %s".formatted(oneOf("or|or disjoint|xor"), value(), right));
      case 2 ->
          define(
              "%s i2 %s to i5"
                  .formatted(oneOf("sext|zext"), define("trunc i5 %s to i2".formatted(value()))));
      default -> define("%s %s i5 %s, %s".formatted(oneOf("add|sub|mul"), flags, value(), right));
    };
  }

  /** Returns an index with its type. It makes the address wrap only if that is not in bounds. */
  private String index(boolean isInBounds) {
    for (int count = random.nextInt(3); count > 0; count--) {
      values.add(operation());
    }
    if (random.nextInt(8) == 0) {
      return "i2 " + define("trunc i5 %s to i2".formatted(value()));
    }
    String type = oneOf("i8|i64|i64");
    String index = define("%s i5 %s to %s".formatted(oneOf("sext|zext"), value(), type));
    if (random.nextInt(4) == 0) {
      index =
          define(
              "%s %s %s, %s"
                  .formatted(oneOf("add nsw|add nuw|sub nsw"), type, index, oneOf("1|2")));
    } else if (type.equals("i64") && !isInBounds && random.nextBoolean()) {
      // The size of an element shifts these bits out of the address.
      index = define("add i64 %s, %s".formatted(index, define("shl i64 %k, 62")));
    } else if (type.equals("i8") && random.nextInt(3) == 0) {
      index = define("zext i8 %s to i64".formatted(index));
      type = "i64";
    }
    return type + " " + index;
  }

  private String access() {
    boolean isInBounds = random.nextInt(3) > 0;
    String step = isInBounds ? "getelementptr inbounds" : "getelementptr";
    String address =
        (addresses.isEmpty() || random.nextBoolean())
            ? define("%s i32, ptr %%base, %s".formatted(step, index(isInBounds)))
            : define(
                "%s i8, ptr %s, i64 %s".formatted(step, addresses.get(0), oneOf("0|2|4|8|-4")));
    addresses.add(address);
    return "  store %s 0, ptr %s, align 1\n".formatted(oneOf("i8|i32|i32"), address);
  }

  private String function(int number) {
    String inside = access() + access() + access();
    String after = "done:\n" + access() + "  ret void\n";
    boolean isExitFirst = random.nextBoolean();
    return """
        define void @f%d(i3 %%x, i1 %%y) {
        entry:
          %%base = getelementptr %s i8, ptr @A, i64 2048
          %%p = %s i3 %%x to i5
          %%q = zext i1 %%y to i5
          br label %%loop
        %sloop:
          %%k = phi i64 [ 0, %%entry ], [ %%k.next, %%latch ]
          %%i = phi i5 [ %s, %%entry ], [ %%i.next, %%latch ]
        %s  %%bits = and i64 %%k, %s
          %%runs = icmp eq i64 %%bits, 0
          br i1 %%runs, label %%body, label %%latch
        body:
        %s  br label %%latch
        latch:
          %%i.next = add %s i5 %%i, %s
          %%k.next = add nsw i64 %%k, 1
          %%more = icmp slt i64 %%k.next, 6
          br i1 %%more, label %%loop, label %%done
        %s}
        """
        .formatted(
            number,
            oneOf("|inbounds|inbounds"),
            oneOf("sext|zext"),
            isExitFirst ? after : "",
            oneOf("0|0|%p|-3|12"),
            arithmetic,
            oneOf("0|1|2|4"),
            inside,
            oneOf("||nsw|nuw"),
            oneOf("1|1|2|-1|8"),
            isExitFirst ? "" : after);
  }
}

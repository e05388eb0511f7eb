package dev.stride.llvm;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes functions of two {@code i4} that reuse few values often, so that algebraic identities turn
 * up.
 */
@SuppressWarnings("AnnotateFormatMethod") // Every run checks the formats.
final class RandomExpressions {
  private static final String[] OPERATORS =
      ("add,add nsw,add nuw,sub,sub nsw,sub nuw,mul,mul nsw,mul nuw,and,and,or,or,or disjoint,xor,xor,"
              + "shl,shl nuw,shl nsw,lshr,lshr exact,ashr,ashr exact,udiv,sdiv,urem,srem")
          .split(",");

  private final Random random;
  private final StringBuilder text = new StringBuilder();
  private final List<String> numbers = new ArrayList<>(List.of("%x", "%y"));
  private final List<String> truths = new ArrayList<>();

  private RandomExpressions(Random random) {
    this.random = random;
  }

  /** All values are defined in the first block, and the second only returns the last. */
  static String generate(Random random, int functions) {
    return IntStream.range(0, functions)
        .mapToObj(number -> new RandomExpressions(random).function(number))
        .collect(Collectors.joining());
  }

  private String function(int number) {
    compare();
    for (int count = 2 + random.nextInt(4); count > 0; count--) {
      step();
    }
    String last =
        random.nextBoolean()
            ? numbers.get(numbers.size() - 1)
            : add(numbers, "zext i1 %s to i4", truths.get(truths.size() - 1));
    return "define i4 @f%d(i4 %%x, i4 %%y) {\n%s  br label %%end\nend:\n  ret i4 %s\n}\n"
        .formatted(number, text, last);
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String recent(List<String> values) {
    return values.get(random.nextBoolean() ? values.size() - 1 : random.nextInt(values.size()));
  }

  private String number() {
    return random.nextInt(3) > 0
        ? recent(numbers)
        : pick("0", "1", "-1", "2", "-8", "7", Integer.toString(random.nextInt(16) - 8));
  }

  private String truth() {
    return random.nextInt(4) > 0 ? recent(truths) : pick("true", "false");
  }

  private String add(List<String> values, String format, Object... arguments) {
    values.add("%t" + text.length());
    text.append("  %t" + text.length() + " = " + format.formatted(arguments) + "\n");
    return values.get(values.size() - 1);
  }

  private void compare() {
    add(
        truths,
        "icmp %s%s i4 %s, %s",
        pick("", "", "", "samesign "),
        pick(RandomCode.CONDITIONS),
        recent(numbers),
        number());
  }

  private void step() {
    switch (random.nextInt(16)) {
      case 0, 1, 2 -> compare();
      case 3 ->
          add(
              numbers,
              "select i1 %s, i4 %s, i4 %s",
              truth(),
              number(),
              random.nextInt(8) == 0 ? "poison" : number());
      case 4 -> add(truths, "select i1 %s, i1 %s, i1 %s", truth(), truth(), truth());
      case 5 -> add(truths, "%s i1 %s, %s", pick("and", "or", "xor"), truth(), truth());
      case 6 -> add(numbers, "%s i1 %s to i4", pick("zext", "sext"), truth());
      case 7 -> convert(pick("i2", "i6"));
      case 8 ->
          add(
              numbers,
              "call i4 @llvm.%s.i4(i4 %s, i4 %s)",
              pick("smin", "smax", "umin", "umax"),
              number(),
              number());
      default -> add(numbers, "%s i4 %s, %s", pick(OPERATORS), number(), number());
    }
  }

  private void convert(String type) {
    String widen = pick("zext", "sext", "zext nneg");
    String narrow = pick("trunc", "trunc nuw", "trunc nsw");
    String middle =
        add(
            new ArrayList<>(),
            "%s i4 %s to %s",
            type.equals("i2") ? narrow : widen,
            number(),
            type);
    add(numbers, "%s %s %s to i4", type.equals("i2") ? widen : narrow, type, middle);
  }
}

package dev.stride.polyhedral.nest;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Generates the subscripts, values and conditions of one kernel. */
final class Expressions {
  /** No subscript is larger, so the arrays of the driver do not meet unless they are meant to. */
  private static final int REACH = 30_000;

  private static final Index OFFSET = new Index("p", -3, 5, false);
  private static final Index STRIDE = new Index("s", -140, 140, false);

  /** Those of the open loops, from the outermost. */
  final List<Index> counters = new ArrayList<>();

  private final Dice dice;
  private final List<Index> sizes;
  private final String operandType;
  private final boolean isReal;
  private final List<Index> rows = new ArrayList<>();

  Expressions(Dice dice, List<Index> sizes, String scalarType) {
    this.dice = dice;
    this.sizes = sizes;
    this.isReal = scalarType.equals("float") || scalarType.equals("double");
    this.operandType = (isReal || scalarType.equals("U64")) ? scalarType : "unsigned";
    for (int array = 0; array < 4; array++) {
      rows.add(
          dice.pick(
              STRIDE, STRIDE, STRIDE, Index.of(140), Index.of(140), sizes.get(0), Index.of(0)));
    }
  }

  boolean isReal() {
    return isReal;
  }

  Index size() {
    return dice.among(sizes);
  }

  Index counter() {
    return counters.isEmpty() ? OFFSET : dice.among(counters);
  }

  /** Sometimes it gives a skewed, scaled, divided, clamped or wrapped form of the index. */
  Index twist(Index index, boolean mayWrap) {
    if (!dice.odd(1)) {
      return index;
    }
    Index other = dice.pick(counter(), counter(), OFFSET, size());
    List<Index> forms = new ArrayList<>(affineForms(index, other));
    if (mayWrap) {
      String sum = "(%s + w)".formatted(index.signed().text());
      forms.add(new Index("(unsigned char)" + sum, 0, 255, false));
      forms.add(new Index("(signed char)" + sum, -128, 127, false));
      forms.add(new Index("(%s %% 7)".formatted(sum), 0, 7, true));
      forms.add(index.times(OFFSET));
    }
    return twist(dice.among(forms), mayWrap);
  }

  private List<Index> affineForms(Index index, Index other) {
    int divisor = dice.pick(2, 3, 4, 7, 8);
    long low = Math.min(index.low(), 0);
    long high = Math.max(index.high(), 0);
    String text = index.text();
    String clamp =
        "(%1$s %3$s %2$s ? %1$s : %2$s)"
            .formatted(index.signed().text(), other.signed().text(), dice.pick("<", ">"));
    return List.of(
        index.plus(other),
        index.minus(other),
        size().minus(index),
        index.times(Index.of(dice.pick(2, 3, -1))),
        new Index("(%s / %d)".formatted(text, divisor), low, high, index.isUnsigned()),
        new Index(
            "(%s %% %d)".formatted(text, divisor),
            Math.max(low, -divisor),
            divisor,
            index.isUnsigned()),
        new Index("(%s >> 1)".formatted(text), low, high, index.isUnsigned()),
        new Index("(%s & %d)".formatted(text, dice.pick(1, 7, 14, 31)), 0, 31, index.isUnsigned()),
        new Index(
            "(%s & ~3)".formatted(index.signed().text()), low == 0 ? 0 : low - 3, high, false),
        new Index(
            clamp,
            Math.min(index.low(), other.low()),
            Math.max(index.high(), other.high()),
            false));
  }

  private Index subscript(Index counter) {
    Index base = dice.odd(0.5) ? dice.pick(Index.of(0), Index.of(2), OFFSET, size()) : counter;
    boolean mayGoBack = base.low() > 0 || dice.odd(1);
    return twist(
        base.plus(mayGoBack ? dice.pick(0, 0, 0, 0, 1, 2, -1) : dice.pick(0, 0, 0, 1)), true);
  }

  /** An element of the array with a number from 0 to 3. */
  String access(int array) {
    Index row = rows.get(array);
    while (true) {
      int depth = counters.size();
      boolean isInOrder = depth > 1 && dice.chance(0.5);
      Index outer = isInOrder ? counters.get(depth - 2) : counter();
      Index inner = isInOrder ? counters.get(depth - 1) : counterOtherThan(outer);
      Index index = subscript(inner);
      if (row.high() > 0 && !dice.odd(0.5)) {
        index = subscript(outer).times(row).plus(index);
      }
      if (-REACH < index.low() && index.high() < REACH) {
        return "%c[%s]".formatted('A' + array, index.text());
      }
    }
  }

  private Index counterOtherThan(Index taken) {
    return counters.size() < 2
        ? counter()
        : dice.among(counters.stream().filter(each -> !each.equals(taken)).toList());
  }

  /** It seldom reads the target, which keeps most nests free to be reordered. */
  String value(int target, int depth) {
    if (depth > 0 && dice.chance(0.65)) {
      String left = value(target, depth - 1);
      String operator = isReal ? dice.pick("+", "-", "*") : dice.pick("+", "-", "*", "^");
      return "(%s %s %s)%s"
          .formatted(left, operator, value(target, depth - 1), isReal ? " / 2" : "");
    }
    String leaf =
        (dice.chance(0.15) || dice.odd(1))
            ? dice.pick("x", "x", "y", "3", "t", counter().text())
            : access(dice.chance(0.25) ? target : (target + 1 + dice.below(3)) % 4);
    return "(%s)%s".formatted(operandType, leaf);
  }

  String condition() {
    if (dice.chance(0.4)) {
      return value(0, 0) + dice.pick(" < ", " > ") + value(0, 0);
    }
    String left = twist(counter(), true).text();
    Index right =
        dice.pick(twist(counter(), true), size().plus(-3), Index.of(dice.pick(0, 1, 5, 17)));
    String test =
        dice.chance(0.25)
            ? left + " % 3"
            : left + dice.pick(" < ", " >= ", " == ", " != ", " > ") + right.text();
    return dice.odd(1)
        ? "(%s) %s (%s)".formatted(test, dice.pick("&&", "||", "&"), condition())
        : test;
  }

  /** A condition around a loop that few iterations meet, or few values of the sizes. */
  String rareCondition() {
    String counter = counter().signed().text();
    String size = size().signed().text();
    return dice.among(
        Stream.of(
                "%1$s == 0 || %1$s == %2$s - 1",
                "%1$s < 2 || %1$s > %2$s - 3",
                "%1$s == p || %1$s == %2$s",
                "%1$s %% 16 == 3",
                "%1$s %% 2 == 0 && (%1$s + p) %% 2 == 0",
                "2 * %1$s == %2$s",
                "%2$s %% 2 == 1",
                "%2$s < 2 || %2$s > 3",
                "p == 1 || p == -1")
            .map(form -> form.formatted(counter, size))
            .toList());
  }
}

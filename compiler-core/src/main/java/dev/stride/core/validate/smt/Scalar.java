package dev.stride.core.validate.smt;

import dev.stride.core.machine.RuntimeValue;
import dev.stride.core.machine.ValueLayout;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An integer that may be poison. A vector or an aggregate is a list of its scalars.
 *
 * @param bits its value, which means nothing where it is poison
 */
record Scalar(Term bits, Term poison) {
  private static final int MAX_SCALARS = 1 << 10;

  static Scalar of(Term bits) {
    return new Scalar(bits, bits.terms().bool(false));
  }

  static Scalar poison(Terms terms, int width) {
    return new Scalar(terms.constant(BigInteger.ZERO, width), terms.bool(true));
  }

  /** Returns a result that is poison if any of the operands is. */
  static Scalar from(Term bits, List<Scalar> operands) {
    Scalar result = of(bits);
    for (Scalar operand : operands) {
      result = result.poisonIf(operand.poison);
    }
    return result;
  }

  static Scalar ite(Term condition, Scalar whenTrue, Scalar whenFalse) {
    return new Scalar(
        condition.ite(whenTrue.bits, whenFalse.bits),
        condition.ite(whenTrue.poison, whenFalse.poison));
  }

  int width() {
    return bits.width();
  }

  Scalar poisonIf(Term condition) {
    return new Scalar(bits, poison.or(condition));
  }

  /** Returns true if values of the layout are made of a moderate number of integers alone. */
  static boolean canEncode(ValueLayout layout) {
    return layout.scalars() <= MAX_SCALARS
        && switch (layout.kind()) {
          case INTEGER -> layout.width() > 0;
          case VECTOR, ARRAY, STRUCT ->
              layout.count() == 0 || Lists.all(layout.members(), Scalar::canEncode);
          default -> false;
        };
  }

  /** Returns the width of each scalar of a layout, in order. */
  static List<Integer> widths(ValueLayout layout) {
    if (!canEncode(layout)) {
      throw new NoEncodingException("a value is not made of integers, or of too many");
    }
    List<Integer> widths = new ArrayList<>();
    layout.build(
        scalar -> {
          widths.add(scalar.width());
          return RuntimeValue.POISON;
        });
    return widths;
  }

  /** Returns the bits and the poison condition of each scalar in turn. */
  static List<Term> termsOf(List<Scalar> value) {
    return value.stream().flatMap(each -> Stream.of(each.bits, each.poison)).toList();
  }
}

package dev.stride.core.validate.smt;

import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import java.util.List;

/** Encodes the integer instructions on scalars, with the flags that make their results poison. */
final class IntegerEncoding {
  private IntegerEncoding() {}

  /** Returns the condition under which an operator is undefined behaviour. */
  static Term isUndefined(IntegerOperator operator, Scalar left, Scalar right) {
    if (!operator.isDivRem()) {
      return left.bits().terms().bool(false);
    }
    Term byZero = right.poison().or(right.bits().eq(0));
    Term mayBeLowest = left.poison().or(left.bits().eq(left.bits().signedMin()));
    return operator.isUnsigned() ? byZero : byZero.or(mayBeLowest.and(right.bits().eq(-1)));
  }

  static Scalar binary(IntegerOperator operator, int flags, Scalar first, Scalar second) {
    Term left = first.bits();
    Term right = second.bits();
    Scalar result = Scalar.from(apply(operator, left, right), List.of(first, second));
    if (operator.isShift()) {
      result = result.poisonIf(shiftsTooFar(right));
    }
    if ((flags & Flags.NSW) != 0) {
      result = result.poisonIf(overflows(operator, left, right, true));
    }
    if ((flags & Flags.NUW) != 0) {
      result = result.poisonIf(overflows(operator, left, right, false));
    }
    if ((flags & Flags.DISJOINT) != 0) {
      result = result.poisonIf(left.apply(Operator.BVAND, right).eq(0).not());
    }
    if ((flags & Flags.EXACT) != 0) {
      result =
          result.poisonIf(
              operator.isShift()
                  ? result.bits().apply(Operator.BVSHL, right).ne(left)
                  : hasRemainder(left, right, !operator.isUnsigned()));
    }
    return result;
  }

  static Term shiftsTooFar(Term amount) {
    return amount.less(amount.constant(amount.width()), false).not();
  }

  /** Returns the bits of the result, where it is neither poison nor undefined. */
  static Term apply(IntegerOperator operator, Term left, Term right) {
    return switch (operator) {
      case SMAX, UMAX -> left.less(right, !operator.isUnsigned()).ite(right, left);
      case SMIN, UMIN -> left.less(right, !operator.isUnsigned()).ite(left, right);
      case CEIL_UDIV ->
          left.apply(Operator.BVUDIV, right).plus(oneIf(hasRemainder(left, right, false), left));
      case CEIL_SDIV, FLOOR_SDIV -> {
        Term quotient = left.apply(Operator.BVSDIV, right);
        Term isInexact = hasRemainder(left, right, true);
        Term isPositive = left.isNegative().eq(right.isNegative());
        yield operator == IntegerOperator.CEIL_SDIV
            ? quotient.plus(oneIf(isInexact.and(isPositive), left))
            : quotient.minus(oneIf(isInexact.and(isPositive.not()), left));
      }
      default -> left.apply(Operator.valueOf("BV" + operator.name()), right);
    };
  }

  private static Term oneIf(Term condition, Term like) {
    return condition.ite(like.constant(1), like.constant(0));
  }

  private static Term hasRemainder(Term left, Term right, boolean signed) {
    return left.apply(signed ? Operator.BVSREM : Operator.BVUREM, right).eq(0).not();
  }

  /** Returns the condition that a sum, a difference, a product or a left shift does not fit. */
  static Term overflows(IntegerOperator operator, Term left, Term right, boolean signed) {
    if (operator == IntegerOperator.SHL) {
      Term shifted = left.apply(Operator.BVSHL, right);
      return shifted.apply(signed ? Operator.BVASHR : Operator.BVLSHR, right).ne(left);
    }
    return isLossy(exact(operator, left, right, signed), left.width(), signed);
  }

  /** Adds, subtracts or multiplies in a width that holds any result. */
  static Term exact(IntegerOperator operator, Term left, Term right, boolean signed) {
    int width = operator == IntegerOperator.MUL ? 2 * left.width() : left.width() + 1;
    return apply(operator, left.resize(width, signed), right.resize(width, signed));
  }

  private static Term isLossy(Term value, int width, boolean signed) {
    return value.resize(width, signed).resize(value.width(), signed).ne(value);
  }

  static Scalar resize(Scalar operand, int width, boolean signed, int flags) {
    Term bits = operand.bits();
    Scalar result = new Scalar(bits.resize(width, signed), operand.poison());
    if ((flags & Flags.NNEG) != 0) {
      result = result.poisonIf(bits.isNegative());
    }
    if ((flags & Flags.NSW) != 0) {
      result = result.poisonIf(isLossy(bits, width, true));
    }
    return (flags & Flags.NUW) != 0 ? result.poisonIf(isLossy(bits, width, false)) : result;
  }

  static Scalar compare(ICmpPredicate predicate, int flags, Scalar first, Scalar second) {
    Term left = first.bits();
    Term right = second.bits();
    Scalar result = Scalar.from(holds(predicate, left, right).asBit(), List.of(first, second));
    return (flags & Flags.SAMESIGN) != 0
        ? result.poisonIf(left.isNegative().ne(right.isNegative()))
        : result;
  }

  private static Term holds(ICmpPredicate predicate, Term left, Term right) {
    return switch (predicate) {
      case EQ -> left.eq(right);
      case SLT, ULT -> left.less(right, predicate.isSigned());
      case SGT, UGT -> right.less(left, predicate.isSigned());
      default -> holds(predicate.inverse(), left, right).not();
    };
  }

  static Scalar select(Scalar condition, Scalar whenTrue, Scalar whenFalse) {
    return Scalar.ite(condition.bits().eq(1), whenTrue, whenFalse).poisonIf(condition.poison());
  }
}

package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.IntegralType;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.math.Interval;
import dev.stride.core.math.LinearForm;
import java.math.BigInteger;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives the result of one operation its sum, from the sums of its operands. */
final class IndexRules {
  private static final BigInteger MINUS_ONE = BigInteger.ONE.negate();

  private final AffineTerms terms;
  private final IndexRanges ranges;
  private final Function<Value, Index.Sum> sums;
  private final Value result;

  IndexRules(AffineTerms terms, IndexRanges ranges, Function<Value, Index.Sum> sums, Value result) {
    this.terms = terms;
    this.ranges = ranges;
    this.sums = sums;
    this.result = result;
  }

  /** Whether there is a rule that might apply. */
  static boolean cover(@Nullable Formula formula) {
    if (formula instanceof Formula.Binary binary) {
      return switch (binary.operator()) {
        case ADD,
            SUBTRACT,
            MULTIPLY,
            SHIFT_LEFT,
            OR,
            SIGNED_DIVIDE,
            UNSIGNED_DIVIDE,
            SIGNED_REMAINDER,
            UNSIGNED_REMAINDER,
            SIGNED_SHIFT_RIGHT,
            UNSIGNED_SHIFT_RIGHT ->
            true;
        default -> false;
      };
    }
    return formula instanceof Formula.Resize
        || (formula instanceof Formula.MinMax extreme
            && extreme.applied().map().results().size() == 1);
  }

  Index apply(Formula formula) {
    if (formula instanceof Formula.Binary binary) {
      return ofBinary(binary);
    } else if (formula instanceof Formula.Resize resize) {
      return ofResize(resize);
    }
    AffineValueMap applied = ((Formula.MinMax) formula).applied();
    return ofMap(applied.map().result(0), applied);
  }

  private static int widthOf(Value value) {
    return ((IntegralType) value.type()).width();
  }

  private Index fail(Index.Reason reason) {
    return new Index.Failure(reason, result);
  }

  private Index limited(LinearForm<AffineExpression> form, boolean isExact) {
    return AffineTerms.isWithinLimits(form)
        ? new Index.Sum(form, isExact || form.isConstant())
        : fail(Index.Reason.TOO_COMPLEX);
  }

  private boolean isExact(Index.Sum sum) {
    return sum.isExact() || ranges.of(sum.form(), terms).fits(Long.SIZE, true);
  }

  private Interval rangeOf(Value value) {
    Index.Sum sum = sums.apply(value);
    return isExact(sum) ? ranges.of(value).clamp(ranges.of(sum.form(), terms)) : ranges.of(value);
  }

  private Index ofResize(Formula.Resize resize) {
    Value operand = resize.operand();
    int flags = requireNonNull(result.definingOp()).flags();
    if (widthOf(result) < widthOf(operand)) {
      return ((flags & Flags.NSW) != 0 || rangeOf(operand).fits(widthOf(result), true))
          ? sums.apply(operand)
          : fail(Index.Reason.MAY_WRAP);
    }
    return (resize.signed()
            || widthOf(result) == widthOf(operand)
            || (flags & Flags.NNEG) != 0
            || rangeOf(operand).isNonNegative())
        ? sums.apply(operand)
        : fail(Index.Reason.MAY_BE_NEGATIVE);
  }

  private Index ofBinary(Formula.Binary binary) {
    Index.Sum left = sums.apply(binary.left());
    Index.Sum right = sums.apply(binary.right());
    return switch (binary.operator()) {
      case ADD -> unwrapped(sum(left, right, BigInteger.ONE), binary);
      case SUBTRACT -> unwrapped(sum(left, right, MINUS_ONE), binary);
      case MULTIPLY -> unwrapped(product(left, right), binary);
      case OR ->
          areDisjoint(binary) ? sum(left, right, BigInteger.ONE) : fail(Index.Reason.NOT_LINEAR);
      default ->
          right.form().isConstant()
              ? byConstant(binary, left, right.form().constant())
              : fail(Index.Reason.NOT_LINEAR);
    };
  }

  private Index sum(Index.Sum left, Index.Sum right, BigInteger factor) {
    return limited(left.form().plus(right.form(), factor), left.isExact() && right.isExact());
  }

  private Index product(Index.Sum left, Index.Sum right) {
    if (!AffineTerms.isSymbolic(left.form()) && !AffineTerms.isSymbolic(right.form())) {
      return fail(Index.Reason.NOT_LINEAR);
    }
    return AffineTerms.size(left.form()) * AffineTerms.size(right.form()) > AffineTerms.LARGEST
        ? fail(Index.Reason.TOO_COMPLEX)
        : limited(terms.product(left.form(), right.form()), left.isExact() && right.isExact());
  }

  /** Addresses wrap at 64 bits too, so there a wrap matters only to a division further on. */
  private Index unwrapped(Index index, Formula.Binary binary) {
    if (!(index instanceof Index.Sum sum) || (binary.flags() & Flags.NSW) != 0) {
      return index;
    } else if (widthOf(result) == Long.SIZE) {
      return new Index.Sum(sum.form(), sum.form().isConstant());
    }
    return ranges.of(sum.form(), terms).fits(widthOf(result), true)
        ? new Index.Sum(sum.form(), true)
        : fail(Index.Reason.MAY_WRAP);
  }

  private boolean areDisjoint(Formula.Binary binary) {
    return (binary.flags() & Flags.DISJOINT) != 0
        || avoids(binary.left(), binary.right())
        || avoids(binary.right(), binary.left());
  }

  /**
   * Whether a value has none of the bits of a constant: those lie below or above all of its own.
   */
  private boolean avoids(Value value, Value constant) {
    LinearForm<AffineExpression> mask = sums.apply(constant).form();
    if (!mask.isConstant()) {
      return false;
    }
    int zeros = ranges.trailingZeros(value);
    BigInteger upper = mask.constant().shiftRight(zeros).shiftLeft(zeros);
    return upper.signum() == 0 || rangeOf(value).fits(upper.getLowestSetBit(), false);
  }

  private Index byConstant(Formula.Binary binary, Index.Sum left, BigInteger number) {
    IntegerOperator operator = binary.operator();
    boolean isValid =
        operator.shifts()
            ? number.signum() >= 0 && number.longValue() < Math.min(widthOf(result), Long.SIZE - 1)
            : number.signum() > 0 || (number.signum() < 0 && !operator.isUnsigned());
    if (!isValid) {
      return fail(Index.Reason.NOT_LINEAR);
    }
    BigInteger amount =
        operator.shifts() ? BigInteger.ONE.shiftLeft(number.intValue()) : number.abs();
    if (operator == IntegerOperator.SHIFT_LEFT) {
      return unwrapped(product(left, new Index.Sum(AffineTerms.constant(amount), true)), binary);
    } else if (operator != IntegerOperator.SIGNED_SHIFT_RIGHT
        && !rangeOf(binary.left()).isNonNegative()) {
      return fail(Index.Reason.MAY_BE_NEGATIVE);
    } else if (operator == IntegerOperator.SIGNED_REMAINDER
        || operator == IntegerOperator.UNSIGNED_REMAINDER) {
      return divided(AffineExpression.Operator.MODULO, left, amount);
    }
    Index quotient = divided(AffineExpression.Operator.FLOOR_DIVIDE, left, amount);
    return (number.signum() < 0 && quotient instanceof Index.Sum sum)
        ? product(sum, new Index.Sum(AffineTerms.constant(MINUS_ONE), true))
        : quotient;
  }

  /**
   * A map divides whole numbers, so the dividend must not have wrapped. Otherwise {@code (x << 32)
   * >> 32} would be just {@code x}, and a hash would seem never to repeat.
   */
  private Index divided(
      AffineExpression.Operator operator, Index.Sum dividend, BigInteger divisor) {
    if (!isExact(dividend)) {
      return fail(Index.Reason.MAY_WRAP);
    }
    AffineExpression top = AffineTerms.expression(dividend.form());
    return limited(
        terms.flatten(top.combine(operator, AffineExpression.of(divisor.longValueExact()))), true);
  }

  private Index ofMap(AffineExpression expression, AffineValueMap applied) {
    if (expression instanceof AffineExpression.Literal literal) {
      return limited(AffineTerms.constant(BigInteger.valueOf(literal.value())), true);
    } else if (!(expression instanceof AffineExpression.Binary binary)) {
      return sums.apply(applied.operands().get(applied.map().positionOf(expression)));
    } else {
      Index left = ofMap(binary.left(), applied);
      Index right = ofMap(binary.right(), applied);
      return (left instanceof Index.Sum first && right instanceof Index.Sum second)
          ? combine(binary.operator(), first, second)
          : left instanceof Index.Failure ? left : right;
    }
  }

  private Index combine(AffineExpression.Operator operator, Index.Sum left, Index.Sum right) {
    return switch (operator) {
      case ADD -> sum(left, right, BigInteger.ONE);
      case MULTIPLY -> product(left, right);
      default ->
          (right.form().isConstant() && right.form().constant().signum() > 0)
              ? divided(operator, left, right.form().constant())
              : fail(Index.Reason.NOT_LINEAR);
    };
  }
}

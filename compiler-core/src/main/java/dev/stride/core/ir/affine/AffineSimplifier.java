package dev.stride.core.ir.affine;

import dev.stride.core.ir.affine.AffineExpression.Binary;
import dev.stride.core.ir.affine.AffineExpression.Dimension;
import dev.stride.core.ir.affine.AffineExpression.Literal;
import dev.stride.core.ir.affine.AffineExpression.Operator;
import dev.stride.core.ir.affine.AffineExpression.Symbol;
import org.jspecify.annotations.Nullable;

/** Makes the local simplifications that apply whenever two expressions are combined. */
final class AffineSimplifier {
  /** An expression as {@code term * factor}. */
  private record Multiple(AffineExpression term, long factor) {
    static Multiple of(AffineExpression expression) {
      return expression instanceof Binary product
              && product.operator() == Operator.MULTIPLY
              && product.right() instanceof Literal factor
          ? new Multiple(product.left(), factor.value())
          : new Multiple(expression, 1);
    }
  }

  private AffineSimplifier() {}

  static AffineExpression combine(
      Operator operator, AffineExpression left, AffineExpression right) {
    AffineExpression simpler;
    try {
      simpler = simplify(operator, left, right);
    } catch (ArithmeticException overflow) {
      simpler = null;
    }
    if (simpler != null) {
      return simpler;
    }
    boolean commutes = operator == Operator.ADD || operator == Operator.MULTIPLY;
    return commutes && comesAfter(left, right)
        ? node(operator, right, left)
        : node(operator, left, right);
  }

  private static boolean comesAfter(AffineExpression left, AffineExpression right) {
    return (left instanceof Dimension one
            && right instanceof Dimension other
            && one.index() > other.index())
        || (left instanceof Symbol first
            && right instanceof Symbol second
            && first.index() > second.index());
  }

  private static Binary node(Operator operator, AffineExpression left, AffineExpression right) {
    return new Binary(
        operator,
        left,
        right,
        1 + Math.max(left.depth(), right.depth()),
        1 + left.size() + right.size(),
        left.isSymbolic() && right.isSymbolic(),
        divisor(operator, left.divisor(), right));
  }

  private static long divisor(Operator operator, long left, AffineExpression right) {
    return switch (operator) {
      case ADD, MODULO -> gcd(left, right.divisor());
      case MULTIPLY -> (left | right.divisor()) > Integer.MAX_VALUE ? 1 : left * right.divisor();
      case FLOOR_DIVIDE, CEILING_DIVIDE ->
          right instanceof Literal && right.divisor() != 0 && left % right.divisor() == 0
              ? left / right.divisor()
              : 1;
    };
  }

  static long gcd(long left, long right) {
    return right == 0 ? Math.abs(left) : gcd(right, left % right);
  }

  private static @Nullable AffineExpression simplify(
      Operator operator, AffineExpression left, AffineExpression right) {
    if (operator == Operator.ADD) {
      return sum(left, right);
    } else if (operator == Operator.MULTIPLY) {
      return product(left, right);
    } else if (!(right instanceof Literal literal) || literal.value() == 0) {
      return null;
    } else {
      return operator == Operator.MODULO
          ? modulo(left, literal)
          : quotient(operator, left, literal);
    }
  }

  private static @Nullable AffineExpression sum(AffineExpression left, AffineExpression right) {
    if (left instanceof Literal first && right instanceof Literal second) {
      return new Literal(Math.addExact(first.value(), second.value()));
    } else if (left instanceof Literal || (left.isSymbolic() && !right.isSymbolic())) {
      return right.plus(left);
    } else if (right.is(0)) {
      return left;
    }
    Multiple first = Multiple.of(left);
    Multiple second = Multiple.of(right);
    if (first.term().equals(second.term())) {
      return first.term().times(Math.addExact(first.factor(), second.factor()));
    }
    if (left instanceof Binary inner && inner.operator() == Operator.ADD) {
      if (inner.right() instanceof Literal offset) {
        return right instanceof Literal more
            ? inner.left().plus(new Literal(Math.addExact(offset.value(), more.value())))
            : inner.left().plus(right).plus(offset);
      }
      // The quotient may complete a remainder with the last term of the sum.
      boolean isQuotient =
          second.term() != right
              && second.term() instanceof Binary term
              && term.operator() == Operator.FLOOR_DIVIDE;
      AffineExpression last = isQuotient ? sum(inner.right(), right) : null;
      if (last != null) {
        return inner.left().plus(last);
      }
    }
    return asModulo(left, second);
  }

  /** Turns {@code x - (x floordiv q) * q} into {@code x mod q}, or returns null. */
  private static @Nullable AffineExpression asModulo(AffineExpression dividend, Multiple added) {
    if (!(added.term() instanceof Binary term)) {
      return null;
    }
    boolean bySymbol = added.factor() == -1 && term.operator() == Operator.MULTIPLY;
    AffineExpression modulus = bySymbol ? term.right() : new Literal(-added.factor());
    return (bySymbol ? term.left() : term) instanceof Binary quotient
            && (bySymbol || -added.factor() > 0)
            && quotient.operator() == Operator.FLOOR_DIVIDE
            && quotient.right().equals(modulus)
            && quotient.left().equals(dividend)
        ? dividend.combine(Operator.MODULO, modulus)
        : null;
  }

  private static @Nullable AffineExpression product(AffineExpression left, AffineExpression right) {
    if (left instanceof Literal first && right instanceof Literal second) {
      return new Literal(Math.multiplyExact(first.value(), second.value()));
    } else if (!left.isSymbolic() && !right.isSymbolic()) {
      return null;
    } else if (left instanceof Literal || !right.isSymbolic()) {
      return right.combine(Operator.MULTIPLY, left);
    } else if (right.is(0) || right.is(1)) {
      return right.is(0) ? right : left;
    }
    Multiple multiple = Multiple.of(left);
    if (multiple.term() == left) {
      return null;
    }
    return right instanceof Literal factor
        ? multiple.term().times(Math.multiplyExact(multiple.factor(), factor.value()))
        : multiple.term().combine(Operator.MULTIPLY, right).times(multiple.factor());
  }

  private static @Nullable AffineExpression quotient(
      Operator operator, AffineExpression left, Literal right) {
    long divisor = right.value();
    if (divisor == 1 || divisor == -1) {
      return divisor == 1 ? left : quotientByMinusOne(operator, left);
    } else if (left instanceof Literal dividend) {
      long floor = Math.floorDiv(dividend.value(), divisor);
      boolean up = operator == Operator.CEILING_DIVIDE && dividend.value() % divisor != 0;
      return new Literal(up ? floor + 1 : floor);
    }
    Multiple multiple = Multiple.of(left);
    if (multiple.factor() % divisor == 0) {
      return multiple.term().times(multiple.factor() / divisor);
    }
    return splitQuotient(operator, left, right);
  }

  private static @Nullable AffineExpression quotientByMinusOne(
      Operator operator, AffineExpression left) {
    Multiple multiple = Multiple.of(left);
    return left instanceof Literal || multiple.term() != left
        ? multiple.term().times(Math.negateExact(multiple.factor()))
        : splitQuotient(operator, left, new Literal(-1));
  }

  private static @Nullable AffineExpression splitQuotient(
      Operator operator, AffineExpression left, Literal right) {
    return operator == Operator.FLOOR_DIVIDE
            && left instanceof Binary sum
            && sum.operator() == Operator.ADD
            && (sum.left().divisor() % right.value() == 0
                || sum.right().divisor() % right.value() == 0)
        ? sum.left().combine(operator, right).plus(sum.right().combine(operator, right))
        : null;
  }

  private static @Nullable AffineExpression modulo(AffineExpression left, Literal right) {
    long modulus = right.value();
    if (modulus < 1) {
      return null;
    } else if (left instanceof Literal dividend) {
      return new Literal(Math.floorMod(dividend.value(), modulus));
    } else if (left.divisor() % modulus == 0) {
      return new Literal(0);
    } else if (left instanceof Binary inner) {
      boolean isSum = inner.operator() == Operator.ADD;
      if (isSum && inner.left().divisor() % modulus == 0) {
        return inner.right().combine(Operator.MODULO, right);
      }
      boolean isModulo =
          inner.operator() == Operator.MODULO
              && inner.right() instanceof Literal outer
              && outer.value() > 0;
      if ((isSum || isModulo) && inner.right().divisor() % modulus == 0) {
        return inner.left().combine(Operator.MODULO, right);
      }
    }
    return null;
  }
}

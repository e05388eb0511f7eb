package dev.stride.core.validate.smt;

import dev.stride.core.math.IntegerOperator;
import dev.stride.core.support.Lists;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds terms as they are made. That unrolls a loop with a constant trip count exactly, and settles
 * many questions without the solver.
 */
final class Simplifier {
  private Simplifier() {}

  /** Returns a simpler term for an application, or null if there is none. */
  static @Nullable Term simplify(Term.Shape shape, Terms terms) {
    List<Term> in = shape.arguments();
    Term first = in.get(0);
    Term last = in.get(in.size() - 1);
    return switch (shape.operator()) {
      case NOT ->
          first.isConstant()
              ? terms.bool(first.isFalse())
              : first.operator() == Operator.NOT ? first.argument(0) : null;
      case AND -> connective(first, last, terms.bool(false));
      case OR ->
          areBranches(first, last) ? first.argument(0) : connective(first, last, terms.bool(true));
      case ITE -> ite(first, in.get(1), last);
      case EQUAL -> equal(first, last, terms);
      default ->
          Lists.all(in, Term::isConstant)
              ? fold(shape, first, last, terms)
              : ordered(shape, first, last, terms);
    };
  }

  /** Orders commutative operands, as a solver is slow to see that two multipliers are the same. */
  private static @Nullable Term ordered(Term.Shape shape, Term left, Term right, Terms terms) {
    IntegerOperator arithmetic = shape.operator().arithmetic();
    return arithmetic != null && arithmetic.isCommutative() && left.id() > right.id()
        ? terms.apply(shape.operator(), shape.width(), right, left)
        : null;
  }

  private static boolean areOpposite(Term left, Term right) {
    return (left.operator() == Operator.NOT && left.argument(0).equals(right))
        || (right.operator() == Operator.NOT && right.argument(0).equals(left));
  }

  /** Recognises the conditions of the two paths that leave one branch. */
  private static boolean areBranches(Term left, Term right) {
    return left.operator() == Operator.AND
        && right.operator() == Operator.AND
        && left.argument(0).equals(right.argument(0))
        && areOpposite(left.argument(1), right.argument(1));
  }

  private static @Nullable Term connective(Term left, Term right, Term absorbing) {
    if (left.equals(absorbing) || right.equals(absorbing) || areOpposite(left, right)) {
      return absorbing;
    }
    return left.isConstant() || left.equals(right) ? right : right.isConstant() ? left : null;
  }

  private static @Nullable Term ite(Term condition, Term whenTrue, Term whenFalse) {
    if (condition.isConstant() || whenTrue.equals(whenFalse)) {
      return condition.isFalse() ? whenFalse : whenTrue;
    }
    return null;
  }

  private static @Nullable Term equal(Term left, Term right, Terms terms) {
    if (left.equals(right) || (left.isConstant() && right.isConstant())) {
      return terms.bool(left.equals(right));
    } else if (right.isConstant()
        && left.operator() == Operator.ITE
        && left.argument(1).isConstant()
        && left.argument(2).isConstant()) {
      Term condition = left.argument(0);
      return left.argument(1).equals(right)
          ? condition
          : left.argument(2).equals(right) ? condition.not() : terms.bool(false);
    }
    return null;
  }

  private static @Nullable Term fold(Term.Shape shape, Term left, Term right, Terms terms) {
    int width = shape.width();
    IntegerOperator arithmetic = shape.operator().arithmetic();
    if (arithmetic != null) {
      terms.spend(width / Long.SIZE);
      BigInteger result = arithmetic.apply(signed(left), signed(right), width);
      return result == null ? null : terms.constant(result, width);
    }
    return switch (shape.operator()) {
      case BVULT -> terms.bool(left.number().compareTo(right.number()) < 0);
      case BVSLT -> terms.bool(signed(left).compareTo(signed(right)) < 0);
      case CONCAT ->
          terms.constant(left.number().shiftLeft(right.width()).or(right.number()), width);
      case EXTRACT -> terms.constant(left.number().shiftRight(shape.number().intValue()), width);
      case ZERO_EXTEND -> terms.constant(left.number(), width);
      case SIGN_EXTEND -> terms.constant(signed(left), width);
      default -> null;
    };
  }

  private static BigInteger signed(Term constant) {
    return IntegerOperator.signed(constant.number(), constant.width());
  }
}

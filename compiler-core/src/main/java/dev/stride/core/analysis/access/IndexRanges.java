package dev.stride.core.analysis.access;

import dev.stride.core.analysis.Analyses;
import dev.stride.core.analysis.algebra.Algebra;
import dev.stride.core.analysis.algebra.Expression;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.dialect.builtin.affine.AffineExpression;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Interval;
import dev.stride.core.math.LinearForm;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What scalar evolution knows of the integers in subscripts. It runs only if there is a question.
 */
final class IndexRanges implements AutoCloseable {
  /**
   * No loop is taken to run more often. Without this, {@code 2 * %i} might wrap wherever the bound
   * is a symbol; with it, a hash such as {@code 6364136223846793005 * %i} still may.
   */
  private static final Interval ITERATIONS =
      new Interval(BigInteger.ZERO, BigInteger.ONE.shiftLeft(48));

  private final Operation function;
  private final Analyses analyses;
  private @Nullable ScalarEvolution evolution;

  IndexRanges(Operation function, Analyses analyses) {
    this.function = function;
    this.analyses = analyses;
  }

  private ScalarEvolution evolution() {
    if (evolution == null) {
      evolution = new ScalarEvolution(function, analyses);
    }
    return evolution;
  }

  /** As signed numbers. */
  Interval of(Value value) {
    Expression expression = evolution().of(value);
    Algebra algebra = evolution().algebra();
    Interval hull = algebra.hull(expression, true);
    boolean isCounter =
        value instanceof BlockArgument argument
            && argument.owner().region().owner().is(Trait.LOOP)
            && expression.isAffine()
            && evolution().isDefinedRecurrence(argument);
    if (!isCounter) {
      return hull;
    }
    Interval reach =
        algebra
            .hull(expression.start(), true)
            .plus(algebra.hull(expression.step(), true).times(ITERATIONS));
    return reach.fits(expression.width(), true) ? hull.clamp(reach) : hull;
  }

  /** Of a sum over the whole numbers. */
  Interval of(LinearForm<AffineExpression> sum, AffineTerms terms) {
    return sum.over(term -> term.over(input -> of(terms.valueOf(input))));
  }

  int trailingZeros(Value value) {
    return evolution().algebra().ranges().trailingZeros(evolution().of(value));
  }

  @Override
  public void close() {
    if (evolution != null) {
      evolution.close();
    }
  }
}

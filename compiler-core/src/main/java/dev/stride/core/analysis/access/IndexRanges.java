package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.AnalysisManager;
import dev.stride.core.analysis.scev.ScalarEvolution;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.math.Interval;
import dev.stride.core.math.Polynomial;
import org.jspecify.annotations.Nullable;

/** Bounds the integers in subscripts by scalar evolution, which runs only at the first query. */
final class IndexRanges implements AutoCloseable {
  private final Operation function;
  private final AnalysisManager analyses;
  private @Nullable ScalarEvolution scev;

  IndexRanges(Operation function, AnalysisManager analyses) {
    this.function = function;
    this.analyses = analyses;
  }

  private ScalarEvolution scev() {
    if (scev == null) {
      scev = new ScalarEvolution(function, analyses);
    }
    return scev;
  }

  /** Returns the signed range of a value. */
  Interval of(Value value) {
    return scev().factory().range(scev().of(value), true);
  }

  /** Returns the range of a sum of affine terms, computed without wrapping. */
  Interval of(Polynomial sum, AffineTerms terms) {
    return requireNonNull(
        sum.over(term -> ((AffineExpression) term).over(input -> of(terms.valueOf(input)))));
  }

  int trailingZeros(Value value) {
    return scev().factory().ranges().trailingZeros(scev().of(value));
  }

  @Override
  public void close() {
    if (scev != null) {
      scev.close();
    }
  }
}

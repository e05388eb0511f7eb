package dev.stride.core.analysis.algebra;

import dev.stride.core.analysis.algebra.SCEV.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds select nodes. LLVM's SCEV has no select, so ours prints as an unsigned minimum with a mask
 * that is all ones where the value is chosen. Any minimum of that shape folds to a select.
 *
 * <pre>
 * %c ? %d : 0    ((sext i1 %c to i64) umin_seq %d)
 * %c ? 0 : 5     (5 umin (-1 + (-1 * (sext i1 %c to i64))))
 * </pre>
 */
record SelectFolder(SCEVFactory factory) {

  SCEV of(SCEV condition, boolean negated, SCEV value) {
    if (condition.isConstant() || value.isConstant(0)) {
      return condition.isConstant(negated ? 0 : 1) ? value : factory.constant(value.width(), 0);
    } else if (value.width() == 1) {
      return factory.minMaxExpr(Kind.UMIN_SEQ, negated ? factory.not(condition) : condition, value);
    }
    SCEVInterner interner = factory.interner;
    SCEV select = interner.of(Kind.SELECT, value.width(), List.of(condition, value), negated);
    SCEV mask = interner.of(Kind.SIGN_EXTEND, value.width(), List.of(condition), null);
    SCEV minusOne = factory.constant(value.width(), -1);
    mask = negated ? interner.of(Kind.ADD, minusOne, interner.of(Kind.MUL, minusOne, mask)) : mask;
    select.llvmForm = interner.of(value.isConstant() ? Kind.UMIN : Kind.UMIN_SEQ, mask, value);
    return select;
  }

  /** Folds {@code umin(mask, value)} to a select. Returns null if the first is not a mask. */
  @Nullable SCEV ofMinimum(SCEV mask, SCEV value) {
    SCEV negated = afterMinusOne(afterMinusOne(mask, Kind.ADD), Kind.MUL);
    SCEV extension = negated != null ? negated : mask;
    boolean isMask = extension.is(Kind.SIGN_EXTEND) && extension.operand(0).width() == 1;
    return isMask ? of(extension.operand(0), negated != null, value) : null;
  }

  private static @Nullable SCEV afterMinusOne(@Nullable SCEV expr, Kind kind) {

    return (expr != null && expr.isBinaryWithConstant(kind) && expr.operand(0).isConstant(-1))
        ? expr.operand(1)
        : null;
  }
}

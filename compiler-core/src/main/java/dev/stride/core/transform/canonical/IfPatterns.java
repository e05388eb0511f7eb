package dev.stride.core.transform.canonical;

import dev.stride.core.dialect.arith.BitFolds;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ScfDialect;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Outcome;
import dev.stride.core.rewrite.RewritePattern;
import dev.stride.core.rewrite.Rewriter;
import java.util.List;

/** Simplifies a single {@code scf.if} whose condition is not constant. */
final class IfPatterns {
  static final List<RewritePattern> ALL =
      List.of(
          RewritePattern.of("invert-if", IfPatterns::invert, ScfDialect.IF),
          RewritePattern.of("if-to-select", IfPatterns::selectOutsideValues, ScfDialect.IF));

  private IfPatterns() {}

  /** Inserts a select on an operation's first operand before it, unless both values are equal. */
  static Value select(Operation op, Value whenTrue, Value whenFalse, Rewriter rewriter) {
    if (whenTrue == whenFalse) {
      return whenTrue;
    }
    return OpBuilder.arith(rewriter).before(op).select(op.operand(0), whenTrue, whenFalse);
  }

  /** {@code scf.if not(%c) { a } else { b }} becomes {@code scf.if %c { b } else { a }}. */
  private static Outcome invert(Operation op, Rewriter rewriter) {
    Value opposite = BitFolds.inverted(op.operand(0));
    if (opposite == null || op.regions().get(1).isEmpty()) {
      return Outcome.NO_MATCH;
    }
    rewriter.modify(op, () -> swapArms(op.setOperands(opposite), rewriter.context()));
    return Outcome.APPLIED;
  }

  private static void swapArms(Operation op, Context context) {
    Region spare = op.cloneEmpty(context).addRegion(context);
    spare.takeBody(op.body());
    op.body().takeBody(op.regions().get(1));
    op.regions().get(1).takeBody(spare);
  }

  /** {@code %r = scf.if %c { yield %a } else { yield %b }} becomes {@code select %c, %a, %b}. */
  private static Outcome selectOutsideValues(Operation op, Rewriter rewriter) {
    Outcome outcome = Outcome.NO_MATCH;
    for (int index = 0; index < op.numResults(); index++) {
      Value whenTrue = op.body().entry().terminator().operand(index);
      Value whenFalse = op.regions().get(1).entry().terminator().operand(index);
      if (op.result(index).hasUses()
          && !Values.isDefinedInside(whenTrue, op)
          && !Values.isDefinedInside(whenFalse, op)) {
        rewriter.replaceAllUses(op.result(index), select(op, whenTrue, whenFalse, rewriter));
        outcome = Outcome.APPLIED;
      }
    }
    return outcome;
  }
}

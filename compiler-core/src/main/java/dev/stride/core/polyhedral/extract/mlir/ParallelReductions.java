package dev.stride.core.polyhedral.extract.mlir;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.affine.AffineParallelOp;
import dev.stride.core.dialect.affine.AffineReductions;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.scf.ParallelLoops;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.TypedAttribute;
import dev.stride.core.ir.Value;
import dev.stride.core.polyhedral.extract.RejectReason;
import dev.stride.core.rewrite.Cloner;
import dev.stride.core.rewrite.IRMapping;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;

/**
 * Reads the reductions of {@code scf.parallel} and {@code affine.parallel} as updates of a scalar.
 */
public final class ParallelReductions {
  private ParallelReductions() {}

  static boolean isParallel(Operation loop) {
    return loop.kind() == AffineParallelOp.KIND
        || loop.kind() == ParallelLoops.PARALLEL
        || loop.kind() == ParallelLoops.FORALL;
  }

  static Value initialOf(OpResult result) {
    Operation loop = result.owner();
    if (loop.kind() != AffineParallelOp.KIND) {
      return Ops.values(loop, "initial").get(result.resultNumber());
    }
    TypedAttribute identity = AffineReductions.identityOf(result);
    if (identity == null) {
      throw new RejectReason(
          RejectReason.Reason.UNKNOWN_INSTRUCTION,
          loop,
          "arith has no operation for a reduction of this %s",
          loop);
    }
    return loop.body().context().constant(identity);
  }

  /**
   * Requires that the regions of an {@code scf.reduce} compute from their arguments and invariants
   * alone.
   */
  static void check(Operation terminator, RegionValues values) {
    for (Region combiner : terminator.regions()) {
      combiner.forEachOperation(
          op -> {
            boolean isClosed =
                Lists.all(
                    op.operands(),
                    each -> values.isInvariant(each) || Values.isDefinedInside(each, terminator));
            if (!isClosed || !(RegionValues.isPure(op) || op.hasTrait(Trait.TERMINATOR))) {
              throw new RejectReason(
                  RejectReason.Reason.UNKNOWN_INSTRUCTION,
                  op,
                  "this %s does more than combine two values",
                  op);
            }
          });
    }
  }

  /** Generates one step of the reduction that gives a result. */
  public static Value combine(OpResult result, Value total, Value next, OpBuilder builder) {
    if (result.owner().kind() == AffineParallelOp.KIND) {
      return builder.create(
          requireNonNull(Dialects.findOp(AffineReductions.combinerOf(result))),
          total.type(),
          total,
          next);
    }
    Block combiner =
        result.owner().body().entry().terminator().regions().get(result.resultNumber()).entry();
    IRMapping mapping = new IRMapping();
    mapping.map(combiner.arguments().get(0), total);
    mapping.map(combiner.arguments().get(1), next);
    for (Operation op = requireNonNull(combiner.front());
        op != combiner.terminator();
        op = requireNonNull(op.nextNode())) {
      new Cloner(builder, mapping).clone(op);
    }
    return mapping.lookupOrDefault(combiner.terminator().operand(0));
  }
}

package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one operation for each constant, at the top of the outermost region that its users can see.
 * Constants end up in the order that {@code mlir::OperationFolder} gives them.
 */
final class ConstantUniquer {
  private record Key(Region region, Operation op) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && region == that.region && op.isSameOperationAs(that.op);
    }

    @Override
    public int hashCode() {
      return op.operationHash() + 31 * region.parentOp().id();
    }
  }

  private final Operation scope;
  private final Rewriter rewriter;
  private final Map<Key, Operation> known = new HashMap<>();
  private final BitSet inPlace = new BitSet();

  ConstantUniquer(Operation scope, Rewriter rewriter) {
    this.scope = scope;
    this.rewriter = rewriter;
  }

  /** Replaces a constant by an equal one and returns true, or else hoists it. */
  boolean share(Operation constant) {
    Region region = constant.block().parent();
    while (region.parentOp() != scope
        && !region.parentOp().hasTrait(Trait.ISOLATED_FROM_ABOVE)
        && !region.parentOp().hasTrait(Trait.UNREGISTERED)) {
      region = region.parentOp().block().parent();
    }
    Operation equal = known.putIfAbsent(new Key(region, constant), constant);
    if (equal != null) {
      rewriter.replaceOp(constant, equal.result());
      return true;
    }
    Operation previous = constant.prevNode();
    if (constant.block() != region.entry() || (previous != null && !inPlace.get(previous.id()))) {
      rewriter.moveBefore(requireNonNull(region.entry().front()), constant);
    }
    inPlace.set(constant.id());
    return false;
  }
}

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
 * Keeps one operation for each constant, at the top of the outermost region from which its users
 * can see it. They come in the order that mlir-opt gives them.
 */
final class ConstantUniquer {
  private record Key(Region home, Operation op) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that && home == that.home && op.isLike(that.op);
    }

    @Override
    public int hashCode() {
      return op.likenessHash() + 31 * home.owner().id();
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

  /** Moves a constant into place, or replaces it by an equal one and says so. */
  boolean share(Operation constant) {
    Region home = constant.block().region();
    while (home.owner() != scope
        && !home.owner().is(Trait.ISOLATED)
        && !home.owner().is(Trait.UNDECLARED)) {
      home = home.owner().block().region();
    }
    Operation equal = known.putIfAbsent(new Key(home, constant), constant);
    if (equal != null) {
      rewriter.replace(constant, equal.result());
      return true;
    }
    Operation previous = constant.previous();
    if (constant.block() != home.entry() || (previous != null && !inPlace.get(previous.id()))) {
      rewriter.moveBefore(requireNonNull(home.entry().first()), constant);
    }
    inPlace.set(constant.id());
    return false;
  }
}

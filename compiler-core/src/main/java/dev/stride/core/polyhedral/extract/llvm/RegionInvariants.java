package dev.stride.core.polyhedral.extract.llvm;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.SelectOp;
import dev.stride.core.dialect.llvm.instruction.UnaryOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Formula;
import java.util.HashMap;
import java.util.Map;

/** Finds the values that do not change in a region, and that can be computed before it. */
final class RegionInvariants {
  private static final int MAX_HEIGHT = 32;

  private final ScopRegion region;

  /** For each invariant in the region, the length of the longest chain that computes it. */
  private final Map<Value, Integer> heights = new HashMap<>();

  RegionInvariants(ScopRegion region) {
    this.region = region;
    for (Block block : region.blocks()) {
      for (Operation op = block.front(); op != null; op = op.nextNode()) {
        region.context().budget.tick();
        if (op.hasTrait(Trait.PHI) && block == region.entry() && !region.isHeader(block)) {
          heights.put(op.result(), 0);
        } else if (isArithmetic(op) && op.operands().stream().allMatch(this::contains)) {
          int height =
              1
                  + op.operands().stream()
                      .mapToInt(each -> heights.getOrDefault(each, 0))
                      .max()
                      .orElse(0);
          if (height <= MAX_HEIGHT) {
            heights.put(op.result(), height);
          }
        }
      }
    }
  }

  /** Returns true if an op only computes a scalar, and can run anywhere given a safe divisor. */
  static boolean isArithmetic(Operation op) {
    if (op.numResults() != 1 || op.result().type() instanceof VectorType) {
      return false;
    }
    OpKind kind = op.kind();
    return kind instanceof BinaryOp
        || kind instanceof CastOp
        || kind instanceof CompareOp
        || kind instanceof UnaryOp
        || kind == SelectOp.KIND
        || kind == GetElementPtrOp.KIND
        || (Calls.intrinsic(op) != null
            && Formula.of(op.result()) != null
            && kind.isSpeculatable(op));
  }

  boolean contains(Value value) {
    return !region.defines(value) || heights.containsKey(value);
  }
}

package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.IncomingBlocks;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.support.Bytes;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an LLVM instruction computes, without flags and metadata, and in one operand order. */
record ExpressionKey(OpKind kind, Type type, Object properties, List<Value> operands) {
  static ExpressionKey of(Operation op) {
    List<Value> operands = op.operands();
    Object properties = op.properties();
    if (op.hasTrait(Trait.PHI)) {
      Map<Block, Value> entries = new HashMap<>();
      IntStream.range(0, op.numOperands())
          .forEach(index -> entries.put(IncomingBlocks.block(op, index), op.operand(index)));
      return new ExpressionKey(
          op.kind(), op.result().type(), List.of(op.block(), entries), List.of());
    } else if (operands.size() == 2 && operands.get(0).id() > operands.get(1).id()) {
      if (properties instanceof ICmpPredicate predicate) {
        properties = predicate.swapped();
        Collections.reverse(operands);
      } else if (op.kind() instanceof BinaryOp binary && binary.isCommutative()) {
        Collections.reverse(operands);
      }
    }
    return new ExpressionKey(op.kind(), op.result().type(), properties, operands);
  }

  /** Mixes the operand ids, which are small and dense, and would collide in a list's hash. */
  @Override
  public int hashCode() {
    long hash = kind.name().hashCode() + 31L * properties.hashCode() + type.hashCode();
    for (int index = 0; index < operands.size(); index++) {
      hash = Bytes.mix(hash) + operands.get(index).id();
    }
    return (int) Bytes.mix(hash);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ExpressionKey that
        && kind == that.kind
        && operands.equals(that.operands)
        && Type.same(type, that.type)
        && properties.equals(that.properties);
  }
}

package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Bytes;
import java.util.HashMap;
import java.util.Map;

/** Compares and hashes MLIR operations by structure, like {@code mlir::OperationEquivalence}. */
final class OperationEquivalence {
  private OperationEquivalence() {}

  private static boolean commutes(Operation op) {
    DeclaredOp kind = op.numOperands() == 2 ? Dialects.declarationOf(op) : null;
    return kind != null && kind.hasTrait(Trait.COMMUTATIVE);
  }

  /** Returns a hash that is equal for equivalent operations. */
  static int hash(Operation op) {
    int hash = op.operationHash();
    for (int index = 0; index < op.numOperands(); index++) {
      // The first two operands have the same weight, because they may be commuted.
      hash += (int) Bytes.mix(op.operand(index).id()) * Math.max(1, 2 * index - 1);
    }
    for (int index = 0; index < op.regions().size(); index++) {
      hash = 31 * hash + hashInside(op.regions().get(index));
    }
    return hash;
  }

  private static int hashInside(Region region) {
    int[] hash = {0};
    region.forEachOperation(
        inner -> {
          hash[0] = 31 * hash[0] + inner.operationHash();
          for (Value operand : inner.operands()) {
            hash[0] +=
                operand instanceof LocalValue local && local.parentBlock() == inner.block()
                    ? 0
                    : (int) Bytes.mix(operand.id());
          }
        });
    return hash[0];
  }

  /** Returns true if two operations are equivalent. Regions of several blocks never are. */
  static boolean isEquivalent(Operation left, Operation right) {
    return isEquivalent(left, right, left.regions().isEmpty() ? Map.of() : new HashMap<>());
  }

  /** Compares under a mapping from the values inside the left operation to those in the right. */
  private static boolean isEquivalent(Operation left, Operation right, Map<Value, Value> mapping) {
    if (left.numOperands() != right.numOperands()
        || left.regions().size() != right.regions().size()
        || !haveSameOperands(left, right, mapping)
        || !left.isSameOperationAs(right)) {
      return false;
    }
    for (int index = 0; index < left.regions().size(); index++) {
      Region first = left.regions().get(index);
      Region second = right.regions().get(index);
      if (first.numBlocks() != second.numBlocks()
          || first.numBlocks() > 1
          || (!first.isEmpty() && !isEquivalent(first.entry(), second.entry(), mapping))) {
        return false;
      }
    }
    return true;
  }

  private static boolean haveSameOperands(
      Operation left, Operation right, Map<Value, Value> mapping) {
    for (int index = 0; index < left.numOperands(); index++) {
      if (mapped(left, index, mapping) != right.operand(index)) {
        return commutes(left)
            && mapped(left, 0, mapping) == right.operand(1)
            && mapped(left, 1, mapping) == right.operand(0);
      }
    }
    return true;
  }

  private static Value mapped(Operation op, int index, Map<Value, Value> mapping) {
    return mapping.getOrDefault(op.operand(index), op.operand(index));
  }

  private static boolean isEquivalent(Block left, Block right, Map<Value, Value> mapping) {
    if (!Values.types(left.arguments()).equals(Values.types(right.arguments()))) {
      return false;
    }
    left.arguments()
        .forEach(argument -> mapping.put(argument, right.arguments().get(argument.argNumber())));
    Operation second = right.front();
    for (Operation first = left.front();
        first != null;
        first = first.nextNode(), second = second.nextNode()) {
      left.parent().context().budget().tick();
      if (second == null || !isEquivalent(first, second, mapping)) {
        return false;
      }
      for (int index = 0; index < first.numResults(); index++) {
        mapping.put(first.result(index), second.result(index));
      }
    }
    return second == null;
  }
}

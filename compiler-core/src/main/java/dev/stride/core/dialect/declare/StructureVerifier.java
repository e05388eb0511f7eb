package dev.stride.core.dialect.declare;

import static java.util.Objects.requireNonNull;

import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Region;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.ErrorCode;
import java.util.List;

/** Verifies an operation's parent, regions and successors against its declaration. */
final class StructureVerifier {
  private StructureVerifier() {}

  static void check(Operation op, DeclaredOp kind) {
    Declaration declaration = kind.declaration();
    if (!declaration.parents.isEmpty()
        && !(op.isAttached() && declaration.parents.contains(op.parentOp().kind().name()))) {
      String parents = "'" + String.join("' or '", declaration.parents) + "'";
      throw VerifierException.of(op, "%s must be directly inside %s", op, parents);
    }
    boolean moreRegions = declaration.variadicRegions != null;
    requireCount(op, "regions", op.regions().size(), declaration.regions.size(), moreRegions);
    for (int index = 0; index < op.regions().size(); index++) {
      checkRegion(op, index, declaration);
    }
    boolean variadic = declaration.successorSizes != null;
    requireCount(op, "successors", op.numSuccessors(), declaration.successors.size(), variadic);
    if (variadic) {
      checkSuccessorSizes(op, kind);
    }
    if (op.numSuccessors() > 0) {
      checkForwarded(op);
    }
  }

  private static void requireCount(
      Operation op, String what, int count, int declared, boolean variadic) {
    if (count < declared || (count > declared && !variadic)) {
      String bound = variadic ? "at least " : "";
      throw VerifierException.of(
          op, "%s has %s %s, but takes %s%s", op, count, what, bound, declared);
    }
  }

  private static void checkRegion(Operation op, int index, Declaration declaration) {
    Region region = op.regions().get(index);
    Declaration.Blocks blocks =
        index < declaration.regions.size()
            ? declaration.regions.get(index).blocks()
            : declaration.variadicRegions;
    if (blocks != Declaration.Blocks.ANY
        && (region.numBlocks() > 1 || (region.isEmpty() && blocks == Declaration.Blocks.ONE))) {
      throw VerifierException.of(
          op, "region %s of %s must have one block, not %s", index, op, region.numBlocks());
    }
    if (declaration.terminator != null && !region.isEmpty()) {
      Operation last = region.entry().back();
      if (last == null || last.kind() != declaration.terminator) {
        String format = "region %s of %s must end in '%s'";
        throw new VerifierException(
            op, ErrorCode.INVALID_TERMINATOR, format, index, op, declaration.terminator);
      }
    }
  }

  private static void checkSuccessorSizes(Operation op, DeclaredOp kind) {
    String slot = requireNonNull(kind.declaration().successorSizes);
    List<Long> sizes = Ops.numbers(op, slot);
    int named = kind.declaration().successors.size();
    if (sizes.size() != op.numSuccessors() - named
        || sizes.stream().anyMatch(size -> size < 0)
        || sizes.stream().mapToLong(size -> size).sum()
            != SuccessorOperands.variadicGroup(kind).count(op)) {
      throw VerifierException.of(
          op, "'%s' must divide the operands of %s among its successors", slot, op);
    }
  }

  private static void checkForwarded(Operation op) {
    List<List<Value>> forwarded = SuccessorOperands.forwarded(op);
    for (int index = 0; index < op.numSuccessors(); index++) {
      List<BlockArgument> arguments = op.successor(index).arguments();
      if (!arguments.isEmpty() || !forwarded.get(index).isEmpty()) {
        String what = "operands for successor " + index;
        Values.requireTypes(
            op, what, forwarded.get(index), "arguments of that block", Values.types(arguments));
      }
    }
  }
}

package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.BranchOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.LibraryCalls;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets LLVM vectorise a loop in spite of the call that a complex product makes for a NaN. The loop
 * first runs with a flag in place of the branch, and then once more as it is if the flag is set.
 *
 * <pre>
 * before: for (j) { t[j] = a * b[j]; if (isnan(t[j])) t[j] = __muldc3(...); }
 * after:  for (j) { t[j] = a * b[j]; again |= isnan(t[j]); }
 *         if (again) for (j) { t[j] = a * b[j]; if (isnan(t[j])) t[j] = __muldc3(...); }
 * </pre>
 */
final class DeferredCalls {
  private final AstNodeBuilder codegen;
  private @Nullable Value flag;

  DeferredCalls(AstNodeBuilder codegen) {
    this.codegen = codegen;
  }

  /** Returns true if a loop has such a call, and a first run with wrong results does no harm. */
  boolean suits(Ast.For loop) {
    if (!loop.isParallel()
        || loop.body().size() != 1
        || !(loop.body().get(0) instanceof Ast.User user)) {
      return false;
    }
    ScopStmt statement = user.statement();
    List<Scalar> written =
        Lists.map(statement.scalars().writes(), codegen.scop.model().scalars()::storageOf);
    ScopRegion subregion = codegen.scop.mapping().bodyOf(statement).subregion();
    return subregion != null
        && onlyRepairs(subregion)
        && !Lists.any(statement.accesses(), MemoryAccess::writes)
        && statement.scalars().reads().stream()
            .map(codegen.scop.model().scalars()::storageOf)
            .noneMatch(written::contains);
  }

  /** Returns true if the entry either leaves at once, or goes on towards a call for a NaN. */
  private static boolean onlyRepairs(ScopRegion subregion) {
    Operation branch = subregion.entry().terminator();
    List<Operation> operations = subregion.operations();
    return branch.kind() == BranchOp.KIND
        && subregion.exiting().contains(subregion.entry())
        && branch.numSuccessors() == 2
        && subregion.contains(branch.successor(0))
        && Lists.any(
            operations,
            op -> LibraryCalls.isComplexArithmetic(op) && op.block() != subregion.entry())
        && Lists.all(
            operations,
            op ->
                LibraryCalls.isComplexArithmetic(op)
                    || Accesses.isLoad(op)
                    || op.kind().effects(op) == Effect.NONE);
  }

  /** Generates a loop with the flag, and returns whether it has to run again. */
  Value runWithoutCalls(Runnable loop) {
    OpBuilder builder = codegen.builder;
    Value slot = codegen.allocas.allocateLocal(IntegerType.I64, 1, "polly.again");
    Value zero = builder.ir.integer(IntegerType.I64, 0);
    builder.store(zero, slot, 1);
    flag = slot;
    loop.run();
    flag = null;
    return builder.icmp(ICmpPredicate.NE, builder.load(slot, IntegerType.I64, 1), zero);
  }

  /**
   * In a first run, makes the copied branch of a subregion's entry set the flag, and always leave.
   */
  void defer(Operation branch) {
    Value slot = flag;
    if (slot != null) {
      OpBuilder builder = codegen.builder.before(branch).at(null);
      Value isNaN = builder.create(CastOp.ZEXT, IntegerType.I64, branch.operand(0));
      builder.store(
          builder.binary(BinaryOp.OR, 0, builder.load(slot, IntegerType.I64, 1), isNaN), slot, 1);
      branch.setOperand(0, builder.ir.constant(IntegerAttribute.of(false)));
      builder.atEnd(branch.block());
    }
  }
}

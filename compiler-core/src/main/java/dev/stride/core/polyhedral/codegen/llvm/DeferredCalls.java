package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.AggregateOp;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.LibraryCalls;
import dev.stride.core.polyhedral.extract.llvm.ScopRegion;
import dev.stride.core.polyhedral.extract.llvm.StmtBody;
import dev.stride.core.polyhedral.model.MemoryAccess;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.polyhedral.model.ScopStmt;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets LLVM vectorise a loop in spite of the call that a complex product makes for a NaN. The loop
 * first runs with a flag in place of the call, and then once more with the call if the flag is set.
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
    List<Operation> copied = new ArrayList<>();
    for (Block block : codegen.scop.mapping().bodyOf(statement).blocks()) {
      for (Operation op = Phis.firstNonPhi(block);
          op != null && op != block.back();
          op = op.nextNode()) {
        copied.add(op);
      }
    }
    copied.removeIf(op -> !codegen.scop.scalars().isCopied(op));
    List<Operation> calls = copied.stream().filter(LibraryCalls::isComplexArithmetic).toList();
    ScopRegion subregion = codegen.scop.mapping().bodyOf(statement).subregion();
    return subregion != null
        && !calls.isEmpty()
        && calls.stream().noneMatch(call -> subregion.alwaysRuns(call.block()))
        && calls.stream()
            .allMatch(
                call -> isOnlyPassedOn(call.result(), codegen.scop.mapping().bodyOf(statement)))
        && statement.accesses().stream().noneMatch(MemoryAccess::writes)
        && copied.stream()
            .allMatch(
                op ->
                    calls.contains(op)
                        || Accesses.isLoad(op)
                        || op.kind().effects(op) == Effect.NONE)
        && statement.scalars().reads().stream()
            .map(codegen.scop.model().scalars()::storageOf)
            .noneMatch(written::contains);
  }

  /** Returns true if nothing in the statement computes with the result, or branches on it. */
  private static boolean isOnlyPassedOn(LocalValue value, StmtBody body) {
    return value.uses().stream()
        .map(OpOperand::owner)
        .filter(user -> body.blocks().contains(user.block()))
        .allMatch(
            user -> user.kind() == AggregateOp.EXTRACT && isOnlyPassedOn(user.result(), body));
  }

  /** Generates a loop with the flag, and returns whether it has to run again. */
  Value runWithoutCalls(Runnable loop) {
    OpBuilder builder = codegen.builder;
    Value slot =
        codegen.allocas.allocate(IntegerType.I1, 1, builder.ir.names().intern("polly.again"));
    builder.store(builder.ir.constant(IntegerAttribute.of(false)), slot, 1);
    flag = slot;
    loop.run();
    flag = null;
    return builder.load(slot, IntegerType.I1, 1);
  }

  /**
   * Sets the flag in place of a call, and returns a stand-in for its result. Returns null if the
   * operation is to be copied.
   */
  @Nullable Value defer(Operation op) {
    if (flag == null || !LibraryCalls.isComplexArithmetic(op)) {
      return null;
    }
    codegen.builder.store(codegen.builder.ir.constant(IntegerAttribute.of(true)), flag, 1);
    return Constants.zero(codegen.builder.ir, op.result().type());
  }
}

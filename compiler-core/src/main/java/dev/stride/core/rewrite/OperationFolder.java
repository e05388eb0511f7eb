package dev.stride.core.rewrite;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.Dialects;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the folds that an MLIR operation declares, and materializes their results. */
public final class OperationFolder {
  private OperationFolder() {}

  /** Folds an operation, or moves a commutative one's constant right. Returns true on a change. */
  public static boolean fold(Operation op, Rewriter rewriter) {
    DeclaredOp kind = Dialects.declarationOf(op);
    if (kind == null || !(kind.hasFolder() || kind.hasTrait(Trait.COMMUTATIVE))) {
      return false;
    }
    List<Value> before = op.operands();
    Value folded = op.numResults() == 1 ? kind.fold(op, rewriter.context()) : null;
    if (folded == null) {
      return kind.hasTrait(Trait.COMMUTATIVE) && moveConstantRight(op, rewriter);
    } else if (folded == op.result()) {
      return reportInPlace(op, before, rewriter);
    }
    Value placed =
        folded instanceof Constant constant
            ? tryConstant(constant, op, rewriter)
            : materialize(folded, op, rewriter);
    if (placed != null) {
      rewriter.replaceOp(op, placed);
    }
    return placed != null;
  }

  private static boolean reportInPlace(Operation op, List<Value> before, Rewriter rewriter) {
    List<Value> after = op.operands();
    // Only a cycle in unreachable code gives an operation its own result without changing it.
    if (after.equals(before)) {
      return false;
    }
    if (op.kind() instanceof DeclaredOp) {
      after.replaceAll(operand -> materialize(operand, op, rewriter));
    }
    rewriter.modify(op.setOperands(before), () -> op.setOperands(after));
    for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
      rewriter.modify(use.owner(), () -> {});
    }
    return true;
  }

  private static boolean moveConstantRight(Operation op, Rewriter rewriter) {
    boolean moves = op.operand(0).constantValue() != null && op.operand(1).constantValue() == null;
    if (moves) {
      rewriter.modify(op, () -> op.setOperands(op.operand(1), op.operand(0)));
    }
    return moves;
  }

  private static @Nullable Value tryConstant(Constant constant, Operation user, Rewriter rewriter) {
    Operation op = Dialects.of(user).constants().create(rewriter.context(), constant.value());
    if (op == null) {
      return null;
    }
    rewriter.insertBefore(user, op.withLocOf(user));
    return op.result();
  }

  /**
   * Makes a value usable by {@code user}. A {@link Constant} becomes an operation of the user's
   * dialect, and a detached operation is inserted after its operands have been treated likewise.
   */
  public static Value materialize(Value value, Operation user, Rewriter rewriter) {
    if (value instanceof Constant constant) {
      return requireNonNull(tryConstant(constant, user, rewriter));
    }
    Operation definition = value.definingOp();
    if (definition != null && !definition.isAttached()) {
      for (int index = 0; index < definition.numOperands(); index++) {
        definition.setOperand(index, materialize(definition.operand(index), user, rewriter));
      }
      rewriter.insertBefore(user, definition);
    }
    return value;
  }
}

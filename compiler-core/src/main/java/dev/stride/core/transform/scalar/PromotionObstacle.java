package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.pass.PassContext;
import dev.stride.core.support.Budget;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The reason why an alloca cannot be promoted, and the instruction that causes it. */
record PromotionObstacle(Reason reason, Operation culprit) {
  enum Reason {
    NOT_IN_ENTRY_BLOCK("this %2$s is not in the entry block, so it may run many times"),
    VOLATILE_ACCESS("this %2$s is volatile"),
    MIXED_TYPES("this %2$s accesses it as another type than its own, %3$s"),
    PARTIAL_ACCESS("this %2$s addresses a part of it, and only whole variables are promoted"),
    ADDRESS_ESCAPES("this %2$s takes its address");

    private final String code = name().toLowerCase(Locale.ROOT).replace('_', '-');
    private final String format;

    Reason(String explanation) {
      this.format = "%1$s stays in memory: " + explanation;
    }
  }

  /** Returns the first obstacle, or null if the alloca is promotable. */
  static @Nullable PromotionObstacle of(Operation alloca, Budget budget) {
    if (alloca.block().index() != 0) {
      return new PromotionObstacle(Reason.NOT_IN_ENTRY_BLOCK, alloca);
    }
    Type type = AllocaOp.allocatedType(alloca);
    for (OpOperand use = alloca.result().firstUse(); use != null; use = use.nextUse()) {
      budget.tick();
      Reason reason = checkUse(use, type, budget);
      if (reason != null) {
        return new PromotionObstacle(reason, use.owner());
      }
    }
    return null;
  }

  private static @Nullable Reason checkUse(OpOperand use, Type type, Budget budget) {
    Operation user = use.owner();
    OpKind kind = user.kind();
    if (kind == LoadOp.KIND) {
      return checkAccess(user, user.result(), type);
    } else if (kind == StoreOp.KIND && use.operandNumber() == StoreOp.ADDRESS) {
      return checkAccess(user, StoreOp.storedValue(user), type);
    } else if (isDroppable(use)) {
      return null;
    } else if (kind == GetElementPtrOp.KIND) {
      return GetElementPtrOp.hasOnlyZeroIndices(user) && hasOnlyDroppableUses(user, budget)
          ? null
          : Reason.PARTIAL_ACCESS;
    }
    boolean isCast = kind == CastOp.BITCAST || kind == CastOp.ADDRSPACECAST;
    return isCast && hasOnlyDroppableUses(user, budget) ? null : Reason.ADDRESS_ESCAPES;
  }

  private static @Nullable Reason checkAccess(Operation access, Value value, Type type) {
    if (access.hasFlag(Flags.VOLATILE)) {
      return Reason.VOLATILE_ACCESS;
    }
    return Type.same(value.type(), type) ? null : Reason.MIXED_TYPES;
  }

  /** Returns true if a use is only a hint, such as a lifetime marker, which promotion may drop. */
  private static boolean isDroppable(OpOperand use) {
    Operation user = use.owner();
    Intrinsic intrinsic = Calls.intrinsic(user);
    return user.kind() == CallOp.CALL
        && (intrinsic != null
            ? intrinsic.isLifetimeMarker() || intrinsic.family() == Intrinsic.Family.ASSUME
            : Calls.isCallTo(user, "llvm.fake.use") && user.numResults() == 0);
  }

  private static boolean hasOnlyDroppableUses(Operation op, Budget budget) {
    for (OpOperand use = op.result().firstUse(); use != null; use = use.nextUse()) {
      budget.tick();
      if (!isDroppable(use)) {
        return false;
      }
    }
    return true;
  }

  void report(Operation alloca, PassContext context) {
    Type type = AllocaOp.allocatedType(alloca);
    context.declined(culprit, reason.code, reason.format, alloca.result(), culprit, type);
  }
}

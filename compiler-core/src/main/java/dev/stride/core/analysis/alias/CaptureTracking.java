package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.constant.ConstantExpr;
import dev.stride.core.dialect.llvm.instruction.AtomicCmpXchgOp;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.CompareOp;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface.BulkAccess;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface.View;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds whether a local object's address escapes, like LLVM's {@code PointerMayBeCaptured}. */
final class CaptureTracking {
  /** Objects may share phis and selects, so following all their uses could take quadratic time. */
  private static final int MAX_SHARED_USES = 256;

  private final Budget budget;
  private final Map<Value, Boolean> known = new HashMap<>();

  CaptureTracking(Budget budget) {
    this.budget = budget;
  }

  boolean escapes(LocalValue object) {
    return known.computeIfAbsent(object, key -> mayBeCaptured(object));
  }

  private boolean mayBeCaptured(LocalValue object) {
    Deque<LocalValue> pending = new ArrayDeque<>(List.of(object));
    Set<Value> shared = new HashSet<>();
    int sharedUses = 0;
    while (!pending.isEmpty()) {
      LocalValue pointer = pending.remove();
      boolean isShared = shared.contains(pointer);
      for (OpOperand use = pointer.firstUse(); use != null; use = use.nextUse()) {
        budget.tick();
        Operation user = use.owner();
        View view = user.kind() instanceof ViewLikeOpInterface kind ? kind.view(user) : View.NONE;
        boolean derives = view != View.NONE || UnderlyingObjects.isPhiOrSelect(user);
        if ((isShared && ++sharedUses > MAX_SHARED_USES) || (!derives && !isNonCapturing(use))) {
          return true;
        } else if (derives) {
          OpResult derived = user.result(view == View.DISTINCT ? use.operandNumber() : 0);
          if ((!isShared && view == View.OFFSET) || shared.add(derived)) {
            pending.add(derived);
          }
        }
      }
    }
    return false;
  }

  private static boolean isNonCapturing(OpOperand use) {
    Operation user = use.owner();
    OpKind kind = user.kind();
    if (kind == CompareOp.ICMP) {
      // LLVM turns a comparison of a ptrtoint into one with an inttoptr, which reveals the address.
      Value other = user.operand(1 - use.operandNumber());
      return Values.definedBy(other, CastOp.INTTOPTR) == null
          && !(other.constantValue() instanceof ConstantExpr cast
              && cast.kind() == CastOp.INTTOPTR);
    }
    List<BulkAccess> accesses = BulkAccessOpInterface.of(user);
    if (accesses != null) {
      Value memref = user.operand(use.operandNumber());
      return accesses.stream().anyMatch(access -> access.memref() == memref)
          && user.results().stream()
              .noneMatch(result -> UnderlyingObjects.isAddress(result.type()));
    }
    boolean isAddress =
        use.operandNumber()
            == ((kind == AtomicRMWOp.KIND || kind == AtomicCmpXchgOp.KIND)
                ? 0
                : Accesses.addressIndex(user));
    return isAddress
        ? !user.hasFlag(Flags.VOLATILE)
        : kind instanceof CallOpInterface call && !call.mayCapture(use);
  }
}

package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;

/**
 * Recognises coroutines that have not been split yet. Their stack objects move to a frame, which
 * another thread may resume or destroy as soon as the coroutine has been handed over.
 */
public final class Coroutines {
  private Coroutines() {}

  /** Scans the function, since only the switch-resumed kind has to carry the attribute. */
  public static boolean isPresplit(Operation function) {
    return FunctionHeader.of(function).signature().function().has(AttributeKind.PRESPLITCOROUTINE)
        || Calls.anyIn(function, Coroutines::isSuspend);
  }

  /** Whether an operation calls {@code llvm.coro.suspend} or one of its variants. */
  public static boolean isSuspend(Operation op) {
    Name callee = Calls.calleeName(op);
    return callee != null && callee.startsWith("llvm.coro.suspend");
  }

  /** Whether a terminator tells a suspension from a resumption, directly or by a comparison. */
  public static boolean branchesOnSuspend(Operation terminator) {
    Operation test = terminator.operandCount() == 0 ? null : terminator.operand(0).definingOp();
    return test != null
        && (isSuspend(test)
            || (test.kind() == CompareOp.ICMP
                && test.operands().stream()
                    .map(Value::definingOp)
                    .anyMatch(each -> each != null && isSuspend(each))));
  }
}

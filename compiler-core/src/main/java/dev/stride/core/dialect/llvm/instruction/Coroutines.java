package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;

/**
 * Recognizes coroutines that have not been split yet. Their stack objects move to a frame, which
 * another thread may resume or destroy as soon as the coroutine has been handed over.
 */
public final class Coroutines {
  private Coroutines() {}

  /** Returns true for {@code presplitcoroutine} or, as some ABIs omit it, any suspend point. */
  public static boolean isPresplit(Operation function) {
    return FunctionHeader.of(function).has(AttributeKind.PRESPLITCOROUTINE)
        || Calls.anyIn(function, Coroutines::isSuspend);
  }

  /** Returns true if the operation calls {@code llvm.coro.suspend} or one of its variants. */
  public static boolean isSuspend(Operation op) {
    Name callee = Calls.calleeName(op);
    return callee != null && callee.startsWith("llvm.coro.suspend");
  }

  /** Returns true if the terminator tests the result of a suspend, directly or through an icmp. */
  public static boolean branchesOnSuspend(Operation terminator) {
    Operation test = terminator.numOperands() == 0 ? null : terminator.operand(0).definingOp();
    return test != null
        && (isSuspend(test)
            || (test.kind() == CompareOp.ICMP
                && test.operands().stream()
                    .map(Value::definingOp)
                    .anyMatch(each -> each != null && isSuspend(each))));
  }
}

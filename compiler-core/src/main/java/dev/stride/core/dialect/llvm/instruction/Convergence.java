package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes convergent operations, whose result depends on which threads run them together, and
 * the tokens that control them. See LLVM's "Convergent Operation Semantics".
 */
public final class Convergence {
  static final String BUNDLE = "convergencectrl";
  private static final String PREFIX = "llvm.experimental.convergence.";

  /** The intrinsics that define a convergence token. */
  enum Control {
    ENTRY,
    LOOP,
    ANCHOR;

    private final String intrinsic = PREFIX + name().toLowerCase(Locale.ROOT);
  }

  private Convergence() {}

  /** Returns the control intrinsic that the operation calls, or null. */
  static @Nullable Control controlOf(Operation op) {
    Name callee = Calls.calleeName(op);
    if (callee == null || !callee.startsWith(PREFIX)) {
      return null;
    }
    return Stream.of(Control.values())
        .filter(control -> callee.is(control.intrinsic))
        .findFirst()
        .orElse(null);
  }

  /** Returns true if the call defines or uses a convergence token. */
  static boolean isControlled(Operation call) {
    List<CallSite.Bundle> bundles = CallSite.of(call).bundles();
    return controlOf(call) != null
        || (!bundles.isEmpty() && bundles.stream().anyMatch(each -> each.tag().equals(BUNDLE)));
  }

  /**
   * Returns true if the call is convergent. The control intrinsics are so whatever their
   * declarations say, and a convergent function is so even when it is called with another type.
   */
  static boolean isConvergent(Operation call) {
    GlobalSymbol symbol = GlobalSymbol.of(Calls.callee(call));
    FunctionHeader callee = symbol == null ? null : symbol.function();
    return CallSite.of(call).signature().function().has(AttributeKind.CONVERGENT)
        || (callee != null && callee.has(AttributeKind.CONVERGENT))
        || controlOf(call) != null;
  }

  /** Returns true if the op may be convergent, as is an unknown intrinsic without attributes. */
  public static boolean mayBeConvergent(Operation op) {
    return op.kind() instanceof CallOp
        && (isConvergent(op) || isControlled(op) || callsBareIntrinsic(op));
  }

  private static boolean callsBareIntrinsic(Operation call) {
    FunctionHeader callee = Calls.calledFunction(call);
    return callee != null
        && callee.symbol().isReserved()
        && callee.symbol().intrinsic() == null
        && callee.signature().function().isEmpty();
  }

  /**
   * Returns true if the operation calls the entry or the loop intrinsic. Such a call must stay in
   * its block, and no other convergent operation may precede it there.
   */
  public static boolean isEntryOrLoop(Operation op) {
    Control control = controlOf(op);
    return control == Control.ENTRY || control == Control.LOOP;
  }
}

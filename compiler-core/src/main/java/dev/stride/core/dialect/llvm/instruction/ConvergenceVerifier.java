package dev.stride.core.dialect.llvm.instruction;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.VerifierException;
import dev.stride.core.support.Budget;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Verifies the convergence control tokens of a function that is otherwise valid. */
public final class ConvergenceVerifier {
  private final Operation function;

  /** Maps each call that uses a token to the token's definition, in program order. */
  private final Map<Operation, Operation> tokens = new LinkedHashMap<>();

  private ConvergenceVerifier(Operation function) {
    this.function = function;
  }

  /** Verifies the function, and throws a {@link VerifierException} at the first error. */
  public static void verify(Operation function, Budget budget) {
    if (!Calls.anyIn(function, Convergence::isControlled)) {
      return;
    }
    ConvergenceVerifier verifier = new ConvergenceVerifier(function);
    for (Block block = function.body().front(); block != null; block = block.nextNode()) {
      verifier.verifyBlock(block, budget);
    }
    new ConvergenceRegions(function.body().cfg(), verifier.tokens, budget).verify();
  }

  private void verifyBlock(Block block, Budget budget) {
    boolean isFirst = true;
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      budget.tick();
      if (op.kind() instanceof CallOp
          && (Convergence.isConvergent(op) || Convergence.isControlled(op))) {
        if (!isFirst && Convergence.isEntryOrLoop(op)) {
          throw VerifierException.of(
              op, "%s must come before any other convergent call in its block", Calls.callee(op));
        }
        verifyCall(op);
        isFirst &= !Convergence.isConvergent(op);
      }
    }
  }

  private void verifyCall(Operation call) {
    Convergence.Control control = Convergence.controlOf(call);
    Operation token = tokenOf(call);
    boolean needsToken = control == null || control == Convergence.Control.LOOP;
    if (token == null && needsToken) {
      throw VerifierException.of(
          call,
          "this call needs a 'convergencectrl' bundle, since its function has convergence tokens");
    } else if (token != null && !needsToken) {
      throw VerifierException.of(call, "%s takes no 'convergencectrl' bundle", Calls.callee(call));
    } else if (control == Convergence.Control.ENTRY) {
      verifyEntry(call);
    }
    if (token != null) {
      tokens.put(call, token);
    }
  }

  private void verifyEntry(Operation call) {
    if (!FunctionHeader.of(function).has(AttributeKind.CONVERGENT)) {
      throw VerifierException.of(
          call, "only a convergent function can call %s", Calls.callee(call));
    } else if (call.block() != function.body().entry()) {
      throw VerifierException.of(call, "%s belongs in the entry block", Calls.callee(call));
    }
  }

  /** Returns the definition of the token in the call's bundle, or null if it has no such bundle. */
  private static @Nullable Operation tokenOf(Operation call) {
    CallSite site = CallSite.of(call);
    Operation token = null;
    int index = 1 + site.argumentCount();
    for (CallSite.Bundle bundle : site.bundles()) {
      if (bundle.tag().equals(Convergence.BUNDLE)) {
        if (token != null || bundle.size() != 1) {
          throw VerifierException.of(
              call, "a call can have one 'convergencectrl' bundle, with one token");
        }
        token = call.operand(index).definingOp();
        if (token == null || Convergence.controlOf(token) == null) {
          throw VerifierException.of(
              call, "%s is not the result of a convergence intrinsic", call.operand(index));
        }
      }
      index += bundle.size();
    }
    return token;
  }
}

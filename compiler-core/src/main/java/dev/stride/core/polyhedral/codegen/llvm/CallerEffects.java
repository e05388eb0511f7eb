package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.LlvmAttribute;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.attribute.Signature;
import dev.stride.core.dialect.llvm.constant.InlineAsm;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.GlobalSymbol;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.ir.IrModule;
import dev.stride.core.ir.Operation;
import dev.stride.core.support.Lists;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Keeps attributes true for functions that now write a global or call a library, and for all that
 * may call them.
 */
final class CallerEffects {
  private CallerEffects() {}

  static void allowGlobalWrites(IrModule module, Collection<Operation> writers) {
    weaken(module, writers, CallerEffects::withGlobals);
  }

  /**
   * Allows the heap and threads. Those synchronise, and see the pointers that are passed to them.
   */
  static void allowLibraryCalls(IrModule module, Collection<Operation> callers) {
    weaken(module, callers, CallerEffects::withLibrary);
  }

  private static void weaken(
      IrModule module, Collection<Operation> writers, UnaryOperator<Signature> widened) {
    Map<GlobalSymbol, List<Operation>> callsOf = new HashMap<>();
    Deque<Operation> pending = new ArrayDeque<>(writers);
    for (Operation function : module.functions()) {
      function
          .body()
          .forEachOperation(
              op -> {
                module.context().budget().tick();
                if (op.properties() instanceof CallSite) {
                  classify(op, callsOf, pending);
                }
              });
    }
    Set<Operation> seen = new HashSet<>();
    while (!pending.isEmpty()) {
      Operation op = pending.remove();
      if (op.properties() instanceof CallSite site) {
        Signature wider = widened.apply(site.signature());
        op.setProperties(new CallSite(wider, site.argumentCount(), site.tail(), site.bundles()));
        pending.add(op.parentOp());
      } else if (seen.add(op)) {
        FunctionHeader header = FunctionHeader.of(op);
        op.setProperties(header.withSignature(widened.apply(header.signature())));
        pending.addAll(callsOf.getOrDefault(header.symbol(), List.of()));
      }
    }
  }

  /** Files a direct call under its callee. One through a pointer or an alias may reach a writer. */
  private static void classify(
      Operation call, Map<GlobalSymbol, List<Operation>> callsOf, Deque<Operation> pending) {
    GlobalSymbol callee = GlobalSymbol.of(Calls.callee(call));
    if (callee != null && (callee.function() != null || callee.isReserved())) {
      callsOf.computeIfAbsent(callee, key -> new ArrayList<>()).add(call);
    } else if (!(Calls.callee(call).constantValue() instanceof InlineAsm)) {
      pending.add(call);
    }
  }

  private static Signature withLibrary(Signature signature) {
    AttributeSet attributes = signature.function();
    for (AttributeKind kind :
        List.of(
            AttributeKind.SPECULATABLE,
            AttributeKind.MEMORY,
            AttributeKind.NOSYNC,
            AttributeKind.NOFREE)) {
      attributes = attributes.without(kind);
    }
    Signature weaker =
        attributes.equals(signature.function()) ? signature : signature.withFunction(attributes);
    return weaker.withParameters(
        weaker.type(),
        Lists.map(weaker.parameters(), each -> each.without(AttributeKind.CAPTURES)));
  }

  private static Signature withGlobals(Signature signature) {
    AttributeSet attributes = signature.function().without(AttributeKind.SPECULATABLE);
    LlvmAttribute memory = attributes.find(AttributeKind.MEMORY);
    if (memory != null) {
      long effects = MemoryEffects.withOtherMemory(memory.number());
      attributes = attributes.with(LlvmAttribute.of(AttributeKind.MEMORY, effects));
    }
    return attributes.equals(signature.function()) ? signature : signature.withFunction(attributes);
  }
}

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
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps attributes true for functions that now write a global, and for all that may call them. */
final class CallerEffects {
  private CallerEffects() {}

  static void allowGlobalWrites(IrModule module, Collection<Operation> writers) {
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
        Signature wider = widened(site.signature());
        op.setProperties(new CallSite(wider, site.argumentCount(), site.tail(), site.bundles()));
        pending.add(op.parentOp());
      } else if (seen.add(op)) {
        FunctionHeader header = FunctionHeader.of(op);
        op.setProperties(header.withSignature(widened(header.signature())));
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

  private static Signature widened(Signature signature) {
    AttributeSet attributes = signature.function().without(AttributeKind.SPECULATABLE);
    LlvmAttribute memory = attributes.find(AttributeKind.MEMORY);
    if (memory != null) {
      long effects = MemoryEffects.withOtherMemory(memory.number());
      attributes = attributes.with(LlvmAttribute.of(AttributeKind.MEMORY, effects));
    }
    return attributes.equals(signature.function()) ? signature : signature.withFunction(attributes);
  }
}

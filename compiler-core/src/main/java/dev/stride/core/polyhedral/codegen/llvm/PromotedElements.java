package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Keeps array elements in stack slots during one loop, for LLVM to promote to registers. */
final class PromotedElements {
  private record Promoted(List<MemoryOperand> accesses, Value address, Value slot) {
    boolean isWritten() {
      return Lists.any(accesses, MemoryOperand::writes);
    }
  }

  private final AstNodeBuilder codegen;
  private final Map<List<Object>, Promoted> promoted = new LinkedHashMap<>();

  PromotedElements(AstNodeBuilder codegen) {
    this.codegen = codegen;
  }

  /** Allocates the slots, and fills those that are read. Call it in the loop's preheader. */
  void load(List<Ast.Promoted> elements) {
    for (Ast.Promoted element : elements) {
      List<MemoryOperand> accesses =
          Lists.map(element.accesses(), codegen.scop.mapping()::operandOf);
      MemoryOperand access = accesses.get(0);
      OpBuilder builder = codegen.builder;
      Type type = Accesses.type(access.op());
      long alignment = alignments(accesses).max().orElseThrow();
      Value slot = codegen.allocas.allocateLocal(type, alignment, "polly.held");
      Value address = codegen.addressOf(access, element.instance());
      if (!Lists.all(accesses, MemoryOperand::writes)) {
        OpResult value = builder.load(address, type, alignments(accesses).min().orElseThrow());
        codegen.annotator.annotate(value.owner(), access.base());
        builder.store(value, slot, alignment);
      }
      promoted.put(keyOf(access, element.instance()), new Promoted(accesses, address, slot));
    }
  }

  private static List<Object> keyOf(MemoryOperand access, Ast.User instance) {
    return List.of(
        access.base(), instance.at(access.row()), instance.at(access.address().polynomial()));
  }

  private static LongStream alignments(List<MemoryOperand> accesses) {
    return accesses.stream().mapToLong(access -> Accesses.alignment(access.op()));
  }

  /** Returns the slot of the element that an access goes to, or null if it is not promoted. */
  @Nullable Value slotFor(MemoryOperand access, Ast.User instance) {
    Promoted found = promoted.isEmpty() ? null : promoted.get(keyOf(access, instance));
    return (found != null && found.accesses.contains(access)) ? found.slot : null;
  }

  /** Returns true if some element must be stored back after the loop. */
  boolean needsStores() {
    return promoted.values().stream().anyMatch(Promoted::isWritten);
  }

  /** Stores the written elements back. Call it after the loop's last iteration. */
  void store() {
    for (Promoted each : promoted.values()) {
      if (each.isWritten()) {
        MemoryOperand access = each.accesses.get(0);
        long alignment = alignments(each.accesses).min().orElseThrow();
        Value value = codegen.builder.load(each.slot, Accesses.type(access.op()), alignment);
        codegen.annotator.annotate(
            codegen.builder.store(value, each.address, alignment), access.base());
      }
    }
  }

  void clear() {
    promoted.clear();
  }
}

package dev.stride.core.polyhedral.codegen.llvm;

import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.ast.Ast;
import dev.stride.core.polyhedral.extract.llvm.MemoryOperand;
import dev.stride.core.support.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps elements of arrays in stack slots for the length of one loop. LLVM makes registers of
 * those.
 */
final class PromotedElements {
  private record Kept(List<MemoryOperand> touches, Value address, Value slot) {}

  private final AstNodeBuilder region;
  private final Map<List<Object>, Kept> kept = new LinkedHashMap<>();

  PromotedElements(AstNodeBuilder region) {
    this.region = region;
  }

  /** In the loop's preheader. */
  void load(List<Ast.Held> elements) {
    for (Ast.Held element : elements) {
      List<MemoryOperand> touches = Lists.map(element.touches(), region.scop.mapping()::operandOf);
      MemoryOperand touch = touches.get(0);
      Type type = Accesses.type(touch.op());
      long alignment = alignments(touches).max().orElseThrow();
      Value slot =
          region.slots.allocate(type, alignment, region.writer.ir.names().intern("polly.held"));
      Value address = region.addressOf(touch, element.offset());
      if (!touches.stream().allMatch(MemoryOperand::writes)) {
        OpResult value = region.writer.load(address, type, alignments(touches).min().orElseThrow());
        region.marks.mark(value.owner(), touch.base());
        region.writer.store(value, slot, alignment);
      }
      kept.put(List.of(touch.base(), element.offset()), new Kept(touches, address, slot));
    }
  }

  private static LongStream alignments(List<MemoryOperand> touches) {
    return touches.stream().mapToLong(touch -> Accesses.alignment(touch.op()));
  }

  /** Null if the access does not go to a held element. */
  @Nullable Value slotFor(MemoryOperand touch, Polynomial offset) {
    Kept found = kept.get(List.of(touch.base(), offset));
    return (found != null && found.touches.contains(touch)) ? found.slot : null;
  }

  /** Whether anything is to be done after the loop. */
  boolean needsStores() {
    return kept.values().stream().anyMatch(PromotedElements::isWritten);
  }

  private static boolean isWritten(Kept each) {
    return each.touches.stream().anyMatch(MemoryOperand::writes);
  }

  /** After the loop's last iteration. */
  void store() {
    for (Kept each : kept.values()) {
      if (isWritten(each)) {
        MemoryOperand touch = each.touches.get(0);
        long alignment = alignments(each.touches).min().orElseThrow();
        Value value = region.writer.load(each.slot, Accesses.type(touch.op()), alignment);
        region.marks.mark(region.writer.store(value, each.address, alignment), touch.base());
      }
    }
  }

  void clear() {
    kept.clear();
  }
}

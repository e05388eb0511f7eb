package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.debug.DebugRecord;
import dev.stride.core.dialect.llvm.debug.DebugRecordOp;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.metadata.MDNode;
import dev.stride.core.dialect.llvm.metadata.Metadata;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.rewrite.Rewriter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Describes the pieces of a split alloca as fragments of its variable. Other records lose their
 * address with the alloca, which leaves a {@code #dbg_assign} its value.
 */
final class DebugFragments {
  private static final int MAX_TYPEDEFS = 16;

  private DebugFragments() {}

  /** Replaces each plain {@code #dbg_declare} of an alloca by one for the piece at each offset. */
  static void splitDeclares(
      Operation alloca, Map<Long, Operation> pieces, DataLayout layout, Rewriter rewriter) {
    List<Operation> declares =
        Stream.iterate(alloca.result().firstDebugUse(), Objects::nonNull, OpOperand::nextUse)
            .map(OpOperand::owner)
            .filter(record -> record.kind() == DebugRecordOp.DECLARE)
            .filter(
                record ->
                    List.of().equals(DebugRecord.elementsOf(DebugRecord.of(record).expression())))
            .toList();
    for (Operation declare : declares) {
      long variableBits = sizeInBits(DebugRecord.of(declare).entity());
      boolean isReplaced = false;
      for (Map.Entry<Long, Operation> piece : pieces.entrySet()) {
        long begin = Byte.SIZE * piece.getKey();
        long bits = Byte.SIZE * layout.storeSize(AllocaOp.allocatedType(piece.getValue()));
        if (begin + bits <= variableBits) {
          // LLVM rejects a fragment that is the whole variable.
          List<String> fragment =
              bits == variableBits
                  ? List.of()
                  : List.of("DW_OP_LLVM_fragment", Long.toString(begin), Long.toString(bits));
          declare(piece.getValue(), fragment, declare, rewriter);
          isReplaced = true;
        }
      }
      if (isReplaced) {
        rewriter.erase(declare);
      }
    }
  }

  private static void declare(
      Operation piece, List<String> fragment, Operation whole, Rewriter rewriter) {
    MDNode expression = MDNode.unnumbered(new MDNode.Expression(fragment));
    rewriter.insertBefore(
        whole,
        whole
            .cloneWithOperands(rewriter.context(), piece.result())
            .setProperties(
                new DebugRecord(DebugRecord.of(whole).entity(), expression, false, null)));
  }

  /** Returns the size of a variable's type, or 0 if it is not stated. */
  private static long sizeInBits(MDNode variable) {
    Metadata type = variable.field("type");
    for (int step = 0; step < MAX_TYPEDEFS && type instanceof MDNode node; step++) {
      if (node.field("size") instanceof Metadata.Token size) {
        return size.spelling().matches("\\d{1,18}") ? Long.parseLong(size.spelling()) : 0;
      }
      type = node.field("baseType");
    }
    return 0;
  }
}

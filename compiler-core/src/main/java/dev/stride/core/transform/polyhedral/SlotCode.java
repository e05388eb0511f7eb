package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.polyhedral.Scalar;
import dev.stride.core.analysis.scop.Span;
import dev.stride.core.dialect.llvm.instruction.Access;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.Ordering;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.rewrite.Rewriter;
import java.util.HashMap;
import java.util.Map;

/** The stack slots of one region's scalars. Each is allocated when it is first used. */
final class SlotCode {
  private final CodeWriter writer;
  private final Rewriter rewriter;
  private final DataLayout layout;
  private final Operation firstInEntry;
  private final Map<Scalar, LocalValue> slots = new HashMap<>();

  SlotCode(Span span, CodeWriter writer, Rewriter rewriter) {
    this.writer = writer;
    this.rewriter = rewriter;
    this.layout = span.flow().layout();
    this.firstInEntry = requireNonNull(span.entry().region().entry().first());
  }

  private LocalValue addressOf(Scalar slot) {
    return slots.computeIfAbsent(slot, this::allocate);
  }

  private LocalValue allocate(Scalar slot) {
    Context ir = writer.ir;
    Operation alloca =
        new Operation(ir, AllocaOp.KIND)
            .setProperties(new AllocaOp.Allocation(slot.value().type(), alignmentOf(slot)))
            .addResult(ir, PointerType.in(layout.addressSpace('A')));
    alloca
        .result()
        .setName(
            writer.name(
                "", slot.value().name(), slot.role() == Scalar.Role.PHI ? ".phiops" : ".s2a"));
    rewriter.insertBefore(firstInEntry, alloca);
    return alloca.result();
  }

  private long alignmentOf(Scalar slot) {
    return layout.preferredAlignment(slot.value().type());
  }

  private Operation access(OpKind kind, Scalar slot) {
    return new Operation(writer.ir, kind)
        .setProperties(new Access(alignmentOf(slot), Ordering.NOT_ATOMIC, ""));
  }

  LocalValue load(Scalar slot) {
    LocalValue address = addressOf(slot);
    LocalValue value =
        writer.value(access(LoadOp.KIND, slot).setOperands(address), slot.value().type());
    value.setName(writer.name("", address.name(), ".reload"));
    return value;
  }

  void store(Scalar slot, Value value) {
    writer.append(access(StoreOp.KIND, slot).setOperands(value, addressOf(slot)));
  }
}

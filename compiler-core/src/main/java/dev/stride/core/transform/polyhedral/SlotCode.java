package dev.stride.core.transform.polyhedral;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.polyhedral.Scalar;
import dev.stride.core.analysis.schedule.SlotPlan;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.Flags;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.math.Polynomial;
import dev.stride.core.rewrite.Rewriter;
import java.util.HashMap;
import java.util.Map;

/** The stack slots of one region's scalars. Each is allocated when it is first used. */
final class SlotCode {
  private final RegionCode region;
  private final CodeWriter writer;
  private final Rewriter rewriter;
  private final SlotPlan plan;
  private final DataLayout layout;
  private final Operation firstInEntry;
  private final Map<Scalar, LocalValue> slots = new HashMap<>();

  SlotCode(RegionCode region, SlotPlan plan, Rewriter rewriter) {
    this.region = region;
    this.writer = region.writer;
    this.rewriter = rewriter;
    this.plan = plan;
    this.layout = region.scop.span().flow().layout();
    this.firstInEntry = requireNonNull(region.scop.span().entry().region().entry().first());
  }

  private LocalValue memoryOf(Scalar slot) {
    return slots.computeIfAbsent(plan.sharedFor(slot), this::allocate);
  }

  private LocalValue allocate(Scalar slot) {
    Integer cells = plan.cells().get(slot);
    return allocate(
        cells == null ? slot.value().type() : new ArrayType(cells, slot.value().type()),
        alignmentOf(slot),
        writer.name("", slot.value().name(), slot.role() == Scalar.Role.PHI ? ".phiops" : ".s2a"));
  }

  LocalValue allocate(Type type, long alignment, Name name) {
    Operation alloca =
        new Operation(writer.ir, AllocaOp.KIND)
            .setProperties(new AllocaOp.Allocation(type, alignment))
            .addResult(writer.ir, PointerType.in(layout.addressSpace('A')));
    alloca.result().setName(name);
    rewriter.insertBefore(firstInEntry, alloca);
    return alloca.result();
  }

  private long alignmentOf(Scalar slot) {
    long alignment = layout.preferredAlignment(slot.value().type());
    return plan.cells().containsKey(plan.sharedFor(slot))
        ? Long.lowestOneBit(alignment | layout.allocationSize(slot.value().type()))
        : alignment;
  }

  private Value addressOf(Scalar slot, Map<Scalar, Polynomial> cells) {
    Polynomial cell = cells.get(plan.sharedFor(slot));
    return cell == null
        ? memoryOf(slot)
        : writer.address(
            memoryOf(slot),
            slot.value().type(),
            region.numbers.emit(cell, IntegerType.I64),
            Flags.INBOUNDS | Flags.NUSW);
  }

  /** {@code cells} are those of the instance. */
  LocalValue load(Scalar slot, Map<Scalar, Polynomial> cells) {
    LocalValue value = writer.load(addressOf(slot, cells), slot.value().type(), alignmentOf(slot));
    value.setName(writer.name("", memoryOf(slot).name(), ".reload"));
    mark(requireNonNull(value.definingOp()), slot, cells);
    return value;
  }

  void store(Scalar slot, Map<Scalar, Polynomial> cells, Value value) {
    mark(writer.store(value, addressOf(slot, cells), alignmentOf(slot)), slot, cells);
  }

  /**
   * A plain slot may pass a value between iterations. No loop counts as parallel until LLVM has
   * made a register of it.
   */
  private void mark(Operation access, Scalar slot, Map<Scalar, Polynomial> cells) {
    if (cells.containsKey(plan.sharedFor(slot))) {
      region.marks.mark(access, null);
    }
  }
}

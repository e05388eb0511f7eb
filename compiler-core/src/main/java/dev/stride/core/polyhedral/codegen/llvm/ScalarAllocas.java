package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Name;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.Polynomial;
import dev.stride.core.polyhedral.extract.llvm.ScalarSlot;
import dev.stride.core.polyhedral.extract.llvm.ScopMapping;
import dev.stride.core.polyhedral.model.Scalar;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The stack slots of one region's scalars. Each is allocated when it is first used. A plain slot is
 * in the function's frame, where LLVM makes a register of it. A slot with cells stays in memory, so
 * it is held only while the region runs: each level of a recursion would pay for it otherwise.
 */
final class ScalarAllocas {
  private final AstNodeBuilder region;
  private final OpBuilder writer;
  private final OpBuilder allocas;
  private final ScopMapping mapping;
  private final DataLayout layout;
  private final Operation firstInEntry;
  private final Map<ScalarSlot, LocalValue> slots = new HashMap<>();
  private @Nullable LocalValue savedStack;
  private @Nullable LocalValue one;

  ScalarAllocas(AstNodeBuilder region, Rewriter rewriter) {
    this.region = region;
    this.writer = region.writer;
    this.allocas = OpBuilder.llvm(rewriter);
    this.mapping = region.scop.mapping();
    this.layout = region.scop.span().flow().layout();
    this.firstInEntry = requireNonNull(region.scop.span().entry().region().entry().first());
  }

  /** Goes at the start of the region, which is where slots with cells are allocated. */
  void saveStack() {
    if (region.plan.cells().isEmpty()) {
      return;
    }
    savedStack =
        writer.named(region.plan.intrinsics().saveStack(addressType(), writer), "polly.stack");
    // LLVM puts an alloca of constant size back into the frame if its block ends up as the entry
    // block. It cannot tell that this count is 1.
    Value isNull =
        writer.icmp(ICmpPredicate.EQ, savedStack, Constants.zero(writer.ir, addressType()));
    Value extra = writer.create(CastOp.ZEXT, IntegerType.I32, isNull);
    OpResult sum = writer.binary(BinaryOp.ADD, 0, extra, writer.ir.integer(IntegerType.I32, 1));
    one = writer.named(sum, "polly.one");
    writer.continueIn(writer.newBlock("polly.allocated"));
  }

  /** Goes at the end of the region. */
  void restoreStack() {
    if (savedStack != null) {
      region.plan.intrinsics().restoreStack(savedStack, writer);
    }
  }

  private PointerType addressType() {
    return PointerType.in(layout.addressSpace('A'));
  }

  private Scalar storageOf(ScalarSlot slot) {
    return region.scop.model().scalars().storageOf(mapping.scalarFor(slot));
  }

  private LocalValue memoryOf(ScalarSlot slot) {
    return slots.computeIfAbsent(mapping.slotOf(storageOf(slot)), this::allocate);
  }

  private LocalValue allocate(ScalarSlot slot) {
    Integer cells = region.plan.cells().get(storageOf(slot));
    Type type = slot.value().type();
    String suffix = slot.role() == ScalarSlot.Role.PHI ? ".phiops" : ".s2a";
    Name name = writer.name("", slot.value().name(), suffix);
    if (cells == null) {
      return allocate(type, alignmentOf(slot), name);
    }
    LocalValue count = requireNonNull(one);
    allocas.before(count.block().terminator()).at(null);
    return alloca(new ArrayType(cells, type), alignmentOf(slot), name, count);
  }

  /** Allocates a plain slot. */
  LocalValue allocate(Type type, long alignment, Name name) {
    allocas.before(firstInEntry).at(null);
    return alloca(type, alignment, name);
  }

  private LocalValue alloca(Type type, long alignment, Name name, Value... count) {
    LocalValue address = allocas.alloca(type, alignment, addressType(), count);
    address.setName(name);
    return address;
  }

  private long alignmentOf(ScalarSlot slot) {
    long alignment = layout.preferredAlignment(slot.value().type());
    return region.plan.cells().containsKey(storageOf(slot))
        ? Long.lowestOneBit(alignment | layout.allocationSize(slot.value().type()))
        : alignment;
  }

  private Value addressOf(ScalarSlot slot, Map<Scalar, Polynomial> cells) {
    Polynomial cell = cells.get(storageOf(slot));
    Value memory = memoryOf(slot);
    if (cell == null) {
      return memory;
    }
    Value index = region.numbers.emit(cell, IntegerType.I64);
    return writer.gep(memory, slot.value().type(), index, Flags.INBOUNDS | Flags.NUSW);
  }

  /** {@code cells} are those of the instance. */
  OpResult load(ScalarSlot slot, Map<Scalar, Polynomial> cells) {
    OpResult value = writer.load(addressOf(slot, cells), slot.value().type(), alignmentOf(slot));
    mark(value.owner(), slot, cells);
    return writer.named(value, "", memoryOf(slot).name(), ".reload");
  }

  void store(ScalarSlot slot, Map<Scalar, Polynomial> cells, Value value) {
    mark(writer.store(value, addressOf(slot, cells), alignmentOf(slot)), slot, cells);
  }

  /**
   * A plain slot may pass a value between iterations. No loop counts as parallel until LLVM has
   * made a register of it.
   */
  private void mark(Operation access, ScalarSlot slot, Map<Scalar, Polynomial> cells) {
    if (cells.containsKey(storageOf(slot))) {
      region.marks.mark(access, null);
    }
  }
}

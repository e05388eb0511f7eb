package dev.stride.core.polyhedral.codegen.llvm;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.instruction.BinaryOp;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.type.ArrayType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.ir.Block;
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
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Allocates the stack slots of a SCoP's scalars on first use, like Polly's {@code .s2a} and {@code
 * .phiops} allocas. A plain slot is in the frame, where LLVM promotes it. An expanded scalar stays
 * in memory, so it is allocated only while the SCoP runs, or each level of a recursion would pay.
 */
final class ScalarAllocas {
  /**
   * The frame of an outlined loop. It has its own slots, with a copy of each scalar that it only
   * reads.
   */
  private record ThreadFrame(
      Block entry, Block caller, Set<Scalar> privates, Map<ScalarSlot, LocalValue> addresses) {}

  private final AstNodeBuilder codegen;
  private final OpBuilder builder;
  private final OpBuilder allocaBuilder;
  private final ScopMapping mapping;
  private final DataLayout layout;
  private final Operation firstInEntry;
  private @Nullable ThreadFrame thread;
  private final Map<ScalarSlot, LocalValue> addresses = new HashMap<>();
  private @Nullable LocalValue savedStack;
  private @Nullable LocalValue one;

  ScalarAllocas(AstNodeBuilder codegen, Rewriter rewriter) {
    this.codegen = codegen;
    this.builder = codegen.builder;
    this.allocaBuilder = OpBuilder.llvm(rewriter);
    this.mapping = codegen.scop.mapping();
    this.layout = codegen.scop.region().context().layout();
    this.firstInEntry = requireNonNull(codegen.scop.region().entry().parent().entry().front());
  }

  /** Saves the stack pointer at the start of the SCoP, if there are expanded scalars. */
  void saveStack() {
    if (codegen.plan.expanded().isEmpty()) {
      return;
    }
    savedStack =
        builder.named(codegen.plan.intrinsics().saveStack(addressType(), builder), "polly.stack");
    // LLVM moves an alloca of constant size into the frame if its block becomes the entry block. So
    // we use a count that it cannot tell to be 1.
    Value isNull =
        builder.icmp(ICmpPredicate.EQ, savedStack, Constants.zero(builder.ir, addressType()));
    Value extra = builder.create(CastOp.ZEXT, IntegerType.I32, isNull);
    OpResult sum = builder.binary(BinaryOp.ADD, 0, extra, builder.ir.integer(IntegerType.I32, 1));
    one = builder.named(sum, "polly.one");
    builder.continueIn(builder.newBlock("polly.allocated"));
  }

  /** Frees the expanded scalars at the end of the SCoP. */
  void restoreStack() {
    if (savedStack != null) {
      codegen.plan.intrinsics().restoreStack(savedStack, builder);
    }
  }

  private PointerType addressType() {
    return PointerType.in(layout.addressSpace('A'));
  }

  private Scalar storageOf(ScalarSlot slot) {
    return codegen.scop.model().scalars().storageOf(mapping.scalarFor(slot));
  }

  private LocalValue memoryOf(ScalarSlot slot) {
    ThreadFrame frame = thread;
    ScalarSlot shared = mapping.slotOf(storageOf(slot));
    boolean isOwn =
        frame != null
            && (frame.privates.contains(storageOf(slot))
                || !codegen.plan.expanded().containsKey(storageOf(slot)));
    return isOwn
        ? requireNonNull(frame)
            .addresses
            .computeIfAbsent(shared, key -> allocateIn(requireNonNull(frame), key))
        : addresses.computeIfAbsent(shared, this::allocate);
  }

  /**
   * Generates code in an outlined function, which the block {@code caller} will call at its end.
   */
  void onThread(Block entry, Block caller, Set<Scalar> privates, Runnable code) {
    thread = new ThreadFrame(entry, caller, privates, new HashMap<>());
    code.run();
    thread = null;
  }

  private LocalValue allocateIn(ThreadFrame frame, ScalarSlot slot) {
    Type type = slot.value().type();
    Integer expanded = codegen.plan.expanded().get(storageOf(slot));
    LocalValue own =
        allocateLocal(
            expanded == null ? type : new ArrayType(expanded, type),
            alignmentOf(slot),
            "polly.private");
    if (!frame.privates.contains(storageOf(slot))) {
      Value shared = addresses.computeIfAbsent(slot, this::allocate);
      Value value = allocaBuilder.atEnd(frame.caller).load(shared, type, alignmentOf(slot));
      allocaBuilder.before(frame.entry.terminator()).at(null).store(value, own, alignmentOf(slot));
    }
    return own;
  }

  /** Allocates a slot in the function that is being generated, which may be an outlined one. */
  LocalValue allocateLocal(Type type, long alignment, String name) {
    allocaBuilder.before(thread == null ? firstInEntry : thread.entry.terminator()).at(null);
    return alloca(type, alignment, builder.ir.names().intern(name));
  }

  private LocalValue allocate(ScalarSlot slot) {
    Integer expanded = codegen.plan.expanded().get(storageOf(slot));
    Type type = slot.value().type();
    String suffix = slot.role() == ScalarSlot.Role.PHI ? ".phiops" : ".s2a";
    Name name = builder.name("", slot.value().name(), suffix);
    if (expanded == null) {
      return allocate(type, alignmentOf(slot), name);
    }
    LocalValue count = requireNonNull(one);
    allocaBuilder.before(count.parentBlock().terminator()).at(null);
    return alloca(new ArrayType(expanded, type), alignmentOf(slot), name, count);
  }

  /** Allocates a plain slot in the function's entry block. */
  LocalValue allocate(Type type, long alignment, Name name) {
    allocaBuilder.before(firstInEntry).at(null);
    return alloca(type, alignment, name);
  }

  private LocalValue alloca(Type type, long alignment, Name name, Value... count) {
    LocalValue address = allocaBuilder.alloca(type, alignment, addressType(), count);
    address.setName(name);
    return address;
  }

  private long alignmentOf(ScalarSlot slot) {
    long alignment = layout.preferredAlignment(slot.value().type());
    return codegen.plan.expanded().containsKey(storageOf(slot))
        ? Long.lowestOneBit(alignment | layout.allocSize(slot.value().type()))
        : alignment;
  }

  /** Returns an instance's index into a scalar that is expanded. */
  Polynomial indexOf(ScalarSlot slot, Map<Scalar, Polynomial> expanded) {
    return requireNonNull(expanded.get(storageOf(slot)));
  }

  Value addressOf(ScalarSlot slot, Map<Scalar, Polynomial> expanded) {
    Polynomial index = expanded.get(storageOf(slot));
    Value memory = memoryOf(slot);
    if (index == null) {
      return memory;
    }
    Value element = codegen.exprBuilder.emit(index, IntegerType.I64);
    return builder.gep(memory, slot.value().type(), element, Flags.INBOUNDS | Flags.NUSW);
  }

  /** Loads a scalar. {@code expanded} has the instance's index into each expanded scalar. */
  OpResult load(ScalarSlot slot, Map<Scalar, Polynomial> expanded) {
    OpResult value =
        builder.load(addressOf(slot, expanded), slot.value().type(), alignmentOf(slot));
    annotate(value.owner(), slot, expanded);
    return builder.named(value, "", memoryOf(slot).name(), ".reload");
  }

  void store(ScalarSlot slot, Map<Scalar, Polynomial> expanded, Value value) {
    annotate(builder.store(value, addressOf(slot, expanded), alignmentOf(slot)), slot, expanded);
  }

  /**
   * Annotates accesses to expanded scalars only. A plain slot may carry a value between iterations,
   * so its loop must not count as parallel until LLVM has promoted it.
   */
  private void annotate(Operation access, ScalarSlot slot, Map<Scalar, Polynomial> expanded) {
    if (expanded.containsKey(storageOf(slot))) {
      codegen.annotator.annotate(access, null);
    }
  }
}

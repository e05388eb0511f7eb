package dev.stride.core.analysis.alias;

import dev.stride.core.analysis.cfg.Reachability;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.AttributeKind;
import dev.stride.core.dialect.llvm.attribute.AttributeSet;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.Linkage;
import dev.stride.core.dialect.llvm.global.ModuleContents;
import dev.stride.core.dialect.llvm.global.VariableHeader;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.AtomicCmpXchgOp;
import dev.stride.core.dialect.llvm.instruction.AtomicRMWOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.Coroutines;
import dev.stride.core.dialect.llvm.instruction.FenceOp;
import dev.stride.core.dialect.llvm.semantics.ValueGuarantee;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.BlockArgument;
import dev.stride.core.ir.Constant;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.Flags;
import dev.stride.core.ir.interfaces.Formula;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the accesses of one function in LLVM IR whose memory is sure to exist, like LLVM's {@code
 * isDereferenceableAndAlignedPointer}. The {@code dereferenceable} attribute holds only until the
 * object may have been freed. Answers stay true under rewrites that add no path to an access.
 */
public final class Dereferenceability {
  private final Operation function;
  private final Budget budget;
  private @Nullable Boolean isCoroutine;

  /** The loads and stores that no path reaches through an operation that may free. */
  private @Nullable Set<Operation> beforeAnyFree;

  public Dereferenceability(Operation function) {
    this.function = function;
    this.budget = function.body().context().budget();
  }

  /**
   * Returns true if the bytes of a load or store exist, and are aligned, from the definition of its
   * address up to the access. That includes an alloca outside its lifetime, where a load gives
   * poison but a store is undefined: see {@link StackLifetimes}.
   */
  public boolean isDereferenceable(Operation access) {
    DataLayout layout = ModuleContents.of(access).target().layout();

    // A sanitizer would report an access that the program does not make.
    boolean isSanitized =
        Stream.of(
                AttributeKind.SANITIZE_ADDRESS,
                AttributeKind.SANITIZE_HWADDRESS,
                AttributeKind.SANITIZE_THREAD,
                AttributeKind.SANITIZE_MEMTAG)
            .anyMatch(this::functionHas);
    long alignment = Accesses.alignment(access);
    if (isSanitized
        || !layout.isKnown()
        || alignment == 0
        || Sizing.of(Accesses.type(access)) != Sizing.FIXED) {
      return false;
    }
    DecomposedGEP address = DecomposedGEP.of(Accesses.address(access), layout);
    ValueGuarantee object = extentOf(address.base(), layout);
    return address.isConstant()
        && address.offset() >= 0
        && layout.storeSize(Accesses.type(access)) <= object.bytes() - address.offset()
        && Math.max(1, object.alignment()) % alignment == 0
        && address.offset() % alignment == 0
        && staysInside(Accesses.address(access), object.bytes(), layout)
        && !mayBeFreed(address.base(), access);
  }

  /** The frame of a coroutine, which holds its allocas, may be destroyed while it still runs. */
  private boolean mayBeFreed(Value base, Operation access) {
    boolean isInFrame =
        base instanceof OpResult || UnderlyingObjects.attributesOf(base).has(AttributeKind.BYVAL);
    if (isInFrame ? !isCoroutine() : !(base instanceof BlockArgument)) {
      return false;
    } else if (beforeAnyFree == null) {
      beforeAnyFree = findAccessesBeforeAnyFree();
    }
    return !beforeAnyFree.contains(access);
  }

  private boolean isCoroutine() {
    if (isCoroutine == null) {
      isCoroutine = Coroutines.isPresplit(function);
    }
    return isCoroutine;
  }

  /** Follows the terminators, since a pass that is editing them has no valid flow graph. */
  private Set<Operation> findAccessesBeforeAnyFree() {
    Set<Operation> accesses = new HashSet<>();
    Deque<Block> pending = new ArrayDeque<>();
    for (Block block = function.body().front(); block != null; block = block.nextNode()) {
      if (addUntilFree(block, accesses)) {
        pending.addAll(block.terminator().successors());
      }
    }
    Set<Block> afterFree = Reachability.from(pending, budget);
    accesses.removeIf(access -> afterFree.contains(access.block()));
    return accesses;
  }

  /** Adds a block's loads and stores up to the first op that may free. Returns true if one may. */
  private boolean addUntilFree(Block block, Set<Operation> accesses) {
    for (Operation op = block.front(); op != null; op = op.nextNode()) {
      budget.tick();
      if (mayFree(op)) {
        return true;
      } else if (Accesses.isLoadOrStore(op)) {
        accesses.add(op);
      }
    }
    return false;
  }

  /** Returns true if an op may free memory, or synchronize with a thread that then frees it. */
  private boolean mayFree(Operation op) {
    if (!(op.kind() instanceof CallOp)) {
      boolean orders =
          Accesses.isLoadOrStore(op)
              ? Accesses.isOrdered(op)
              : op.kind() == FenceOp.KIND
                  || op.kind() == AtomicRMWOp.KIND
                  || op.kind() == AtomicCmpXchgOp.KIND;
      return orders && !functionHas(AttributeKind.NOSYNC);
    } else if (Coroutines.isSuspend(op) || Calls.returnsTwice(op)) {
      return true;
    }
    int effects =
        Calls.allowed(op, MemoryEffects::onOtherMemory)
            | Calls.allowed(op, MemoryEffects::onArguments);
    return (effects & Effect.WRITE) != 0
        && Calls.intrinsic(op) == null
        && !Stream.of(AttributeKind.NOFREE, AttributeKind.NOSYNC)
            .allMatch(kind -> Calls.has(op, kind) || functionHas(kind));
  }

  private boolean functionHas(AttributeKind kind) {
    return FunctionHeader.of(function).signature().function().has(kind);
  }

  /** Returns false if a GEP on the way leaves the object or steps back, which may give poison. */
  private static boolean staysInside(Value pointer, long size, DataLayout layout) {
    long end = size;
    for (Value step = pointer; step != null; ) {
      long offset = DecomposedGEP.of(step, layout).offset();
      Formula.GEP gep = DecomposedGEP.gepOf(step);
      Stream<Value> indices =
          (gep == null || step instanceof Constant) ? Stream.of() : gep.inputs().stream().skip(1);
      if (offset < 0
          || offset > end
          || indices.anyMatch(index -> Values.integer(index).orElse(-1) < 0)) {
        return false;
      }
      end = offset;
      step = gep == null ? null : gep.inputs().get(0);
    }
    return true;
  }

  private static ValueGuarantee extentOf(Value base, DataLayout layout) {
    Operation alloca = Values.definedBy(base, AllocaOp.KIND);
    VariableHeader variable = UnderlyingObjects.variableOf(base);
    if (alloca != null
        && alloca.numOperands() == 0
        && alloca.block().index() == 0
        && !alloca.hasFlag(Flags.INALLOCA)) {
      AllocaOp.Allocation allocation = (AllocaOp.Allocation) alloca.properties();
      return sized(allocation.type(), allocation.alignment(), layout);
    } else if (variable != null
        && variable.linking().linkage() != Linkage.EXTERN_WEAK
        && Types.isSized(variable.valueType())) {
      long stated = variable.placement().alignment();
      Type type = variable.valueType();
      return sized(type, stated > 0 ? stated : layout.abiAlignment(type), layout);
    }
    AttributeSet attributes = UnderlyingObjects.attributesOf(base);
    return attributes.has(AttributeKind.DEREFERENCEABLE)
        ? ValueGuarantee.of(attributes.without(AttributeKind.DEREFERENCEABLE_OR_NULL))
        : ValueGuarantee.NONE;
  }

  private static ValueGuarantee sized(Type type, long alignment, DataLayout layout) {
    return Sizing.of(type) == Sizing.FIXED
        ? new ValueGuarantee(true, true, alignment, layout.storeSize(type), List.of(), 0)
        : ValueGuarantee.NONE;
  }
}

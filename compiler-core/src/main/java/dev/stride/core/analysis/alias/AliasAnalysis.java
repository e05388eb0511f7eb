package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.llvm.attribute.MemoryEffects;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.global.FunctionHeader;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.Coroutines;
import dev.stride.core.dialect.llvm.metadata.Attachments;
import dev.stride.core.dialect.llvm.metadata.TBAATags;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.Block;
import dev.stride.core.ir.Effect;
import dev.stride.core.ir.LocalValue;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.AllocationOpInterface.Storage;
import dev.stride.core.ir.interfaces.CallOpInterface;
import dev.stride.core.machine.Bits;
import dev.stride.core.support.Budget;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which accesses of one function may touch the same bytes. It knows distinct objects, {@code
 * noalias}, locals that do not escape and constant offsets. Each query takes bounded time.
 *
 * <p>Type tags never make two locations disjoint, because a store may give memory a new type. They
 * only say that a load does not read what a store wrote, which {@link #mayClobber} uses.
 *
 * <p>A value that two locations share is taken to be the same in both. So one of them must not
 * change in any loop between the two accesses: it dominates both, or is invariant.
 *
 * <p>Rewrites that only replace values by equal ones, or move and erase operations, keep its
 * answers true.
 */
public final class AliasAnalysis {
  private static final int ACCESS = Effect.READ | Effect.WRITE;

  private final Operation function;
  private final Budget budget;
  private final DataLayout layout;
  private final CaptureTracking captures;
  private final Map<Value, MemoryLocation> byPointer = new HashMap<>();
  private @Nullable Boolean returnsTwice;
  private @Nullable Boolean isCoroutine;

  public AliasAnalysis(Operation function) {
    this(function, DataLayouts.of(function, function.body().context().budget()));
  }

  public AliasAnalysis(Operation function, DataLayout layout) {
    this.function = function;
    this.budget = function.body().context().budget();
    this.layout = layout;
    this.captures = new CaptureTracking(budget);
  }

  /** Returns the bytes that a load or store accesses. For a memref, that is anywhere in it. */
  public MemoryLocation locationOf(Operation access) {
    Value address = Accesses.address(access);
    Type type = Accesses.type(access);
    boolean hasSize =
        address.type() instanceof PointerType
            && layout.isCertain()
            && Sizing.of(type) == Sizing.FIXED;
    return at(address, hasSize ? layout.storeSize(type) : MemoryLocation.ANYWHERE);
  }

  private MemoryLocation at(Value pointer, long size) {
    MemoryLocation known = byPointer.get(pointer);
    if (known == null) {
      budget.tick(16);
      DecomposedGEP address = DecomposedGEP.of(pointer, layout);
      known = new MemoryLocation(address, UnderlyingObjects.of(address.base()), size);
      byPointer.put(pointer, known);
    }
    return known.size() == size
        ? known
        : new MemoryLocation(known.address(), known.origins(), size);
  }

  /**
   * Returns true if two locations may overlap within one iteration. A value that both use is taken
   * to be the same in both, so one location must dominate both accesses, or be invariant in every
   * loop between them.
   */
  public boolean mayAlias(MemoryLocation left, MemoryLocation right) {
    budget.tick();
    if (left.size() < 0 || right.size() < 0 || !left.address().isNear(right.address())) {
      return mayShareObject(left, right);
    }
    int width = layout.indexWidth((PointerType) left.address().base().type().scalar());
    long distance =
        Bits.wrap(right.address().offset() - left.address().offset(), Math.min(Long.SIZE, width));
    return distance >= 0 ? distance < left.size() : distance > -right.size();
  }

  /**
   * Returns true if two locations may overlap in any two iterations, where offsets say nothing.
   *
   * @param repeats whether a block may run more than once in one call of the function
   */
  public boolean mayAliasAcrossIterations(
      MemoryLocation left, MemoryLocation right, Predicate<Block> repeats) {
    return mayShareObject(left, right)
        && !UnderlyingObjects.areDeclaredDistinct(
            left.address().base(), right.address().base(), repeats);
  }

  private boolean mayShareObject(MemoryLocation left, MemoryLocation right) {
    for (Value one : left.origins()) {
      for (Value other : right.origins()) {
        if (one == other || !areApart(one, other)) {
          return true;
        }
      }
    }
    return false;
  }

  /** An empty index, for the origins that {@link #originsOf} gives. */
  public <T> OverlapIndex<T> newIndex() {
    return new OverlapIndex<>(this::areApart);
  }

  public List<OverlapIndex.Origin> originsOf(Value pointer) {
    return at(pointer, MemoryLocation.ANYWHERE).origins().stream()
        .map(
            origin ->
                new OverlapIndex.Origin(
                    origin, UnderlyingObjects.identityOf(origin), kindOf(origin)))
        .toList();
  }

  /** All that {@link #isApartFrom} asks about an origin. */
  private List<Boolean> kindOf(Value origin) {
    return List.of(
        isLocal(origin),
        isIdentified(origin),
        UnderlyingObjects.predatesLocals(origin),
        UnderlyingObjects.isEscapeSource(origin),
        isLocal(origin) && escapes(origin));
  }

  private boolean areApart(Value one, Value other) {
    return isApartFrom(one, other) || isApartFrom(other, one);
  }

  private boolean isApartFrom(Value origin, Value other) {
    if (!isLocal(origin)) {
      return UnderlyingObjects.isGlobalVariable(origin)
          && isIdentified(other)
          && !UnderlyingObjects.identityOf(origin).equals(UnderlyingObjects.identityOf(other));
    }
    return isIdentified(other)
        || UnderlyingObjects.predatesLocals(other)
        || (UnderlyingObjects.isEscapeSource(other) && !escapes(origin));
  }

  /**
   * An object that nothing outside the function can reach unless the function lets it. The caller
   * of a coroutine goes on while that is suspended, so there {@code noalias} promises too little.
   */
  private boolean isLocal(Value origin) {
    return UnderlyingObjects.isFresh(origin)
        || (UnderlyingObjects.isNoAliasArgument(origin) && !isCoroutine());
  }

  /** Two different ones of these never overlap. */
  private boolean isIdentified(Value origin) {
    return isLocal(origin) || UnderlyingObjects.isGlobalVariable(origin);
  }

  /** As {@link Coroutines#isPresplit}, for the function of this analysis. */
  public boolean isCoroutine() {
    if (isCoroutine == null) {
      isCoroutine =
          function.properties() instanceof FunctionHeader && Coroutines.isPresplit(function);
    }
    return isCoroutine;
  }

  /** {@code longjmp} makes any call a way back into the function, which then sees its variables. */
  private boolean escapes(Value local) {
    if (returnsTwice == null) {
      returnsTwice = Calls.anyIn(function, Calls::returnsTwice);
    }
    return returnsTwice || captures.escapes((LocalValue) local);
  }

  /** Whether only this call of the function can ever see the memory. */
  public boolean isPrivate(MemoryLocation location) {
    return location.origins().stream()
        .allMatch(origin -> AllocationOpInterface.of(origin) == Storage.STACK && !escapes(origin));
  }

  /** Whether nothing ever writes what a load reads. */
  public boolean isConstant(Operation load) {
    if (Attachments.find(load, "invariant.load") != null || TBAATags.isConstant(load)) {
      return true;
    }
    return locationOf(load).origins().stream()
        .map(UnderlyingObjects::variableOf)
        .allMatch(variable -> variable != null && variable.constant());
  }

  /**
   * Whether an operation may read or write a location, as {@link Effect} bits. An ordered access
   * counts as both.
   */
  public int effectOn(Operation op, MemoryLocation location) {
    int effects = op.kind().effects(op) & ACCESS;
    if (effects == Effect.NONE) {
      return effects;
    } else if (Accesses.isLoadOrStore(op) && !Accesses.isOrdered(op)) {
      return mayAlias(locationOf(op), location) ? effects : Effect.NONE;
    } else if (op.kind() instanceof CallOp) {
      return effects & effectOfCall(op, location);
    } else if (!op.regions().isEmpty() || CallOpInterface.of(op) != null) {
      // A region reaches memory without operands, and a call in MLIR may return twice.
      return effects;
    }
    boolean throughOperand =
        op.operands().stream().anyMatch(operand -> pointsInto(operand, location));
    return throughOperand || !isPrivate(location) ? effects : Effect.NONE;
  }

  private boolean pointsInto(Value operand, MemoryLocation location) {
    return UnderlyingObjects.isAddress(operand.type().scalar())
        && mayAlias(at(operand, MemoryLocation.ANYWHERE), location);
  }

  private int effectOfCall(Operation call, MemoryLocation location) {
    Intrinsic intrinsic = Calls.intrinsic(call);
    if (intrinsic != null
        && (intrinsic.isLifetimeMarker() || intrinsic.isMemIntrinsic() || intrinsic.isInert())) {
      return effectOfIntrinsic(call, intrinsic, location);
    } else if (Calls.returnsTwice(call)
        || Calls.is(call, Intrinsic.Family.STACK_RESTORE)
        || !CallSite.of(call).bundles().isEmpty()) {
      return ACCESS;
    }
    boolean isHidden =
        location.origins().stream()
            .allMatch(origin -> isLocal(origin) && origin.definingOp() != call && !escapes(origin));
    int effects =
        isHidden
            ? Effect.NONE
            : Calls.allowed(call, MemoryEffects::onOtherMemory)
                | Calls.allowed(call, MemoryEffects::onErrno);
    for (int index = 0; index < CallSite.of(call).argumentCount() && effects != ACCESS; index++) {
      if (pointsInto(Calls.argument(call, index), location)) {
        effects |= ((CallOpInterface) call.kind()).effectsThrough(call, index);
      }
    }
    // An allocator gives its memory its first contents.
    return location.origins().stream().anyMatch(origin -> origin.definingOp() == call)
        ? ACCESS
        : effects;
  }

  private int effectOfIntrinsic(Operation call, Intrinsic intrinsic, MemoryLocation location) {
    if (intrinsic.isInert()) {
      return Effect.NONE;
    } else if (intrinsic.isLifetimeMarker()) {
      return pointsInto(Calls.argument(call, 0), location) ? Effect.WRITE : Effect.NONE;
    }
    long length = Values.integer(Calls.argument(call, 2)).orElse(MemoryLocation.ANYWHERE);
    long size = Math.max(MemoryLocation.ANYWHERE, length);
    boolean reads =
        intrinsic.family() == Intrinsic.Family.MEM_TRANSFER
            && mayAlias(at(Calls.argument(call, 1), size), location);
    return (mayAlias(at(Calls.argument(call, 0), size), location) ? Effect.WRITE : Effect.NONE)
        | (reads ? Effect.READ : Effect.NONE);
  }

  /** Whether an operation may write any of the bytes that a load or a store accesses. */
  public boolean mayWrite(Operation writer, Operation access) {
    return (effectOn(writer, locationOf(access)) & Effect.WRITE) != 0;
  }

  /** Whether an operation may change what a later load, or a later call that only reads, gives. */
  public boolean mayClobber(Operation writer, Operation reader) {
    if (Accesses.isLoad(reader)) {
      return mayWrite(writer, reader) && !areApartByType(writer, reader);
    } else if (Accesses.isStore(writer) && !Accesses.isOrdered(writer)) {
      return (effectOn(reader, locationOf(writer)) & Effect.READ) != 0;
    }
    Intrinsic intrinsic = Calls.intrinsic(writer);
    return intrinsic == null || !intrinsic.isInert();
  }

  /**
   * Whether an operation is an unordered load or store whose type tag is incompatible with that of
   * an access. The two may still touch the same bytes, but neither reads what the other wrote.
   */
  public static boolean areApartByType(Operation op, Operation access) {
    return Accesses.isLoadOrStore(op) && !Accesses.isOrdered(op) && TBAATags.areApart(op, access);
  }
}

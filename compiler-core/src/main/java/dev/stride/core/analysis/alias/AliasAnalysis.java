package dev.stride.core.analysis.alias;

import dev.stride.core.dialect.builtin.type.MemRefType;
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
 * Decides which accesses of one function may overlap, for pointers and memrefs, like LLVM's {@code
 * BasicAA}. It uses distinct objects, {@code noalias}, escapes and constant offsets. Each query
 * takes bounded time, and stays true if operations are moved, erased or replaced by equal values.
 *
 * <p>Unlike in LLVM, TBAA tags never make two locations disjoint, because a store may give memory a
 * new type. They only say that a load does not read what a store wrote: see {@link #mayClobber}.
 */
public final class AliasAnalysis {
  private static final int MOD_REF = Effect.READ | Effect.WRITE;

  private final Operation function;
  private final Budget budget;
  private final DataLayout layout;
  private final boolean distinctArguments;
  private final CaptureTracking captures;
  private final Map<Value, MemoryLocation> byPointer = new HashMap<>();
  private @Nullable Boolean returnsTwice;
  private @Nullable Boolean isCoroutine;

  public AliasAnalysis(Operation function) {
    this(function, DataLayouts.of(function, function.body().context().budget()));
  }

  public AliasAnalysis(Operation function, DataLayout layout) {
    this(function, layout, false);
  }

  /** With {@code distinctArguments}, each memref argument counts as if it were {@code noalias}. */
  public AliasAnalysis(Operation function, DataLayout layout, boolean distinctArguments) {
    this.distinctArguments = distinctArguments;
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
            && layout.isKnown()
            && Sizing.of(type) == Sizing.FIXED;
    return at(address, hasSize ? layout.storeSize(type) : MemoryLocation.ANYWHERE);
  }

  /** Returns any bytes of the objects that a pointer or memref is based on. */
  public MemoryLocation anywhereIn(Value address) {
    return at(address, MemoryLocation.ANYWHERE);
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
        : new MemoryLocation(known.address(), known.objects(), size);
  }

  /**
   * Returns true if two locations may overlap within one iteration. A value that both use is taken
   * to be the same in both, so one location must dominate both accesses, or be invariant in every
   * loop between them.
   */
  public boolean mayAlias(MemoryLocation left, MemoryLocation right) {
    budget.tick();
    if (left.size() < 0
        || right.size() < 0
        || !left.address().hasConstantDistance(right.address())) {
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
    for (Value one : left.objects()) {
      for (Value other : right.objects()) {
        if (one == other || !areDistinct(one, other)) {
          return true;
        }
      }
    }
    return false;
  }

  /** Returns an empty index for the objects that {@link #objectsOf} returns. */
  public <T> OverlapIndex<T> newIndex() {
    return new OverlapIndex<>(this::areDistinct);
  }

  public List<OverlapIndex.UnderlyingObject> objectsOf(Value pointer) {
    return at(pointer, MemoryLocation.ANYWHERE).objects().stream()
        .map(
            object ->
                new OverlapIndex.UnderlyingObject(
                    object, UnderlyingObjects.identityOf(object), categoryOf(object)))
        .toList();
  }

  /** Returns all that {@link #isDistinctFrom} asks about an object, apart from its identity. */
  private List<Boolean> categoryOf(Value object) {
    return List.of(
        isLocal(object),
        isIdentified(object),
        UnderlyingObjects.predatesLocals(object),
        UnderlyingObjects.isEscapeSource(object),
        isLocal(object) && escapes(object));
  }

  private boolean areDistinct(Value one, Value other) {
    return isDistinctFrom(one, other) || isDistinctFrom(other, one);
  }

  private boolean isDistinctFrom(Value object, Value other) {
    if (!isLocal(object)) {
      return UnderlyingObjects.isGlobalVariable(object)
          && isIdentified(other)
          && !UnderlyingObjects.identityOf(object).equals(UnderlyingObjects.identityOf(other));
    }
    return isIdentified(other)
        || UnderlyingObjects.predatesLocals(other)
        || (UnderlyingObjects.isEscapeSource(other) && !escapes(object));
  }

  /**
   * Returns true if code outside the function can reach the object only once it has escaped. A
   * coroutine's caller runs while that is suspended, so {@code noalias} is ignored there.
   */
  private boolean isLocal(Value object) {
    return UnderlyingObjects.isFresh(object)
        || (distinctArguments
            && object.type() instanceof MemRefType
            && UnderlyingObjects.isArgument(object))
        || (UnderlyingObjects.isNoAliasArgument(object) && !isCoroutine());
  }

  /** Returns true for an object that overlaps no other identified object. */
  private boolean isIdentified(Value object) {
    return isLocal(object) || UnderlyingObjects.isGlobalVariable(object);
  }

  /** Returns true if the function is a coroutine of LLVM IR that has not been split yet. */
  public boolean isCoroutine() {
    if (isCoroutine == null) {
      isCoroutine =
          function.properties() instanceof FunctionHeader && Coroutines.isPresplit(function);
    }
    return isCoroutine;
  }

  /** With {@code setjmp}, any call may jump back into the function, so every local escapes. */
  private boolean escapes(Value local) {
    if (returnsTwice == null) {
      returnsTwice = Calls.anyIn(function, Calls::returnsTwice);
    }
    return returnsTwice || captures.escapes((LocalValue) local);
  }

  /** Returns true if the location is in stack objects that do not escape. */
  public boolean isPrivate(MemoryLocation location) {
    return location.objects().stream()
        .allMatch(object -> AllocationOpInterface.of(object) == Storage.STACK && !escapes(object));
  }

  /** Returns true if nothing ever writes the memory that the load reads. */
  public boolean isConstant(Operation load) {
    if (Attachments.find(load, "invariant.load") != null || TBAATags.isConstant(load)) {
      return true;
    }
    return locationOf(load).objects().stream()
        .map(UnderlyingObjects::variableOf)
        .allMatch(variable -> variable != null && variable.constant());
  }

  /**
   * Returns whether an operation may read or write a location, as {@link Effect} bits, like LLVM's
   * {@code getModRefInfo}. An ordered access counts as both.
   */
  public int modRef(Operation op, MemoryLocation location) {
    int effects = op.kind().effects(op) & MOD_REF;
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
      return MOD_REF;
    }
    boolean isInaccessible =
        location.objects().stream()
            .allMatch(object -> isLocal(object) && object.definingOp() != call && !escapes(object));
    int effects =
        isInaccessible
            ? Effect.NONE
            : Calls.allowed(call, MemoryEffects::onOtherMemory)
                | Calls.allowed(call, MemoryEffects::onErrno);
    for (int index = 0; index < CallSite.of(call).argumentCount() && effects != MOD_REF; index++) {
      if (pointsInto(Calls.argument(call, index), location)) {
        effects |= ((CallOpInterface) call.kind()).effectsThrough(call, index);
      }
    }
    // An allocation function initializes the memory that it returns.
    return location.objects().stream().anyMatch(object -> object.definingOp() == call)
        ? MOD_REF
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

  /** Returns true if the writer may write any byte that a load or store accesses. */
  public boolean mayWrite(Operation writer, Operation access) {
    return (modRef(writer, locationOf(access)) & Effect.WRITE) != 0;
  }

  /** Returns true if the writer may change the result of a later load or read-only call. */
  public boolean mayClobber(Operation writer, Operation reader) {
    if (Accesses.isLoad(reader)) {
      return mayWrite(writer, reader) && !isTypeDisjoint(writer, reader);
    } else if (Accesses.isStore(writer) && !Accesses.isOrdered(writer)) {
      return (modRef(reader, locationOf(writer)) & Effect.READ) != 0;
    }
    Intrinsic intrinsic = Calls.intrinsic(writer);
    return intrinsic == null || !intrinsic.isInert();
  }

  /**
   * Returns true if an op is an unordered load or store whose TBAA tag is incompatible with that of
   * an access. The two may still overlap, but neither reads what the other wrote.
   */
  public static boolean isTypeDisjoint(Operation op, Operation access) {
    return Accesses.isLoadOrStore(op) && !Accesses.isOrdered(op) && TBAATags.isNoAlias(op, access);
  }
}

package dev.stride.core.transform.scalar;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.CallOp;
import dev.stride.core.dialect.llvm.instruction.CallSite;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.GetElementPtrOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.llvm.type.Types;
import dev.stride.core.ir.Dominance;
import dev.stride.core.ir.FloatType;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.support.Budget;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of an alloca that each of its users touches, and the pieces into which that divides it,
 * like LLVM's {@code AllocaSlices}. Each load reads exactly one piece. Anything else covers whole
 * pieces.
 */
final class AllocaSlices {
  /** Bounds the selects that replace one load, and the depth of the recursion that builds them. */
  private static final int MAX_MERGES = 64;

  /** Why the alloca cannot be split. The reason continues a sentence about the culprit. */
  record Obstacle(Operation culprit, String code, String reason) {}

  /** The bytes that a user touches through one of its operands. */
  record Slice(Operation user, int operand, long begin, long end) {}

  record Piece(long begin, long end, Type type) {}

  private final DataLayout layout;
  private final Budget budget;
  private final long size;
  private final Map<Value, Long> offsets = new LinkedHashMap<>();

  /** The selects and phis of addresses. */
  private final Set<Operation> merges = new LinkedHashSet<>();

  private final List<Slice> slices = new ArrayList<>();
  private final Set<Operation> accesses = new LinkedHashSet<>();
  private final List<Operation> markers = new ArrayList<>();
  private final NavigableMap<Long, Piece> pieces = new TreeMap<>();
  private final Deque<Operation> pending = new ArrayDeque<>();
  private @Nullable Obstacle obstacle;

  AllocaSlices(Operation alloca, DataLayout layout) {
    this.layout = layout;
    this.budget = alloca.block().parent().context().budget();
    this.size = layout.allocSize(AllocaOp.allocatedType(alloca));
    offsets.put(alloca.result(), 0L);
    pending.add(alloca);
    while (!pending.isEmpty() && obstacle == null) {
      OpOperand use = pending.remove().result().firstUse();
      for (; use != null && obstacle == null; use = use.nextUse()) {
        budget.tick();
        visit(use);
      }
    }
    if (obstacle == null) {
      merges.forEach(this::addLoadsThrough);
    }
    if (obstacle == null) {
      partition();
    }
  }

  @Nullable Obstacle obstacle() {
    return obstacle;
  }

  /** Returns the addresses at constant offsets, each after the one that it is computed from. */
  Map<Value, Long> offsets() {
    return offsets;
  }

  Set<Operation> merges() {
    return merges;
  }

  List<Slice> slices() {
    return slices;
  }

  Set<Operation> accesses() {
    return accesses;
  }

  List<Operation> lifetimeMarkers() {
    return markers;
  }

  Collection<Piece> pieces() {
    return pieces.values();
  }

  /** Returns the pieces that overlap a slice. */
  Collection<Piece> piecesOf(Slice slice) {
    Map.Entry<Long, Piece> before = pieces.lowerEntry(slice.begin);
    long from =
        before != null && before.getValue().end > slice.begin ? before.getKey() : slice.begin;
    return pieces.subMap(from, slice.end).values();
  }

  /** Returns the offsets that a select or a phi of addresses may have. */
  NavigableSet<Long> offsetsOf(Operation merge) {
    NavigableSet<Long> found = new TreeSet<>();
    Set<Operation> seen = new HashSet<>(List.of(merge));
    Deque<Operation> open = new ArrayDeque<>(seen);
    while (!open.isEmpty()) {
      for (Value input : inputsOf(open.pop())) {
        budget.tick();
        Operation source = input.definingOp();
        if (offsets.containsKey(input)) {
          found.add(offsets.get(input));
        } else if (source == null || !merges.contains(source)) {
          refuse(merge, "address-escapes", "may also yield an address outside it");
        } else if (seen.add(source)) {
          open.add(source);
        }
      }
    }
    return found;
  }

  private static List<Value> inputsOf(Operation merge) {
    return merge.operands(merge.hasTrait(Trait.SELECT) ? 1 : 0, merge.numOperands());
  }

  private void refuse(Operation culprit, String code, String reason) {
    obstacle = obstacle != null ? obstacle : new Obstacle(culprit, code, reason);
  }

  private void visit(OpOperand use) {
    Operation user = use.owner();
    Long offset = offsets.get(use.value());
    if (user.hasTrait(Trait.PHI) || user.hasTrait(Trait.SELECT)) {
      visitMerge(user);
    } else if (Accesses.isLoadOrStore(user) && !Accesses.isPlain(user)) {
      refuse(user, "volatile-access", "is volatile or atomic");
    } else if (offset == null) {
      if (user.kind() != LoadOp.KIND) {
        refuse(user, "variable-offset", "uses a selected address, which only a load may do");
      }
    } else if (user.kind() == GetElementPtrOp.KIND) {
      visitGEP(user, offset);
    } else if (Accesses.isPlainAddress(use)) {
      addAccess(user, use.operandNumber(), offset);
    } else if (Calls.isLifetimeMarker(user)) {
      markers.add(user);
    } else {
      visitCall(use, offset);
    }
  }

  private void visitMerge(Operation merge) {
    if (merges.add(merge)) {
      pending.add(merge);
    }
    if (merges.size() > MAX_MERGES || !Dominance.isReachable(merge.block())) {
      refuse(merge, "variable-offset", "is unreachable, or one of too many that choose an address");
    }
  }

  private void visitGEP(Operation gep, long base) {
    OptionalLong step = GetElementPtrOp.constantOffset(gep, layout);
    if (step.isEmpty()) {
      refuse(gep, "variable-offset", "has an index that is not constant");
    } else {
      offsets.put(gep.result(), base + step.getAsLong());
      pending.add(gep);
    }
  }

  private void visitCall(OpOperand use, long offset) {
    Operation call = use.owner();
    Intrinsic intrinsic = call.kind() == CallOp.CALL ? Calls.intrinsic(call) : null;
    if (intrinsic == null
        || Stream.of("memset", "memcpy", "memmove").noneMatch(intrinsic::is)
        || !CallSite.of(call).bundles().isEmpty()) {
      refuse(call, "address-escapes", "takes its address");
    } else if (!Constants.isZero(Calls.argument(call, 3))) {
      refuse(call, "volatile-access", "is volatile");
    } else if (accesses.contains(call)) {
      refuse(call, "mixed-types", "copies one part of it to another");
    } else if (Calls.argument(call, 2).constantValue() instanceof IntegerAttribute length
        && length.fitsInLong()) {
      addSlice(call, use.operandNumber(), offset, length.unsignedLong());
    } else {
      refuse(call, "variable-offset", "has a length that is not constant");
    }
  }

  private void addLoadsThrough(Operation merge) {
    Set<Long> candidates = offsetsOf(merge);
    for (OpOperand use = merge.result().firstUse(); use != null; use = use.nextUse()) {
      Operation user = use.owner();
      if (user.kind() == LoadOp.KIND) {
        candidates.forEach(offset -> addAccess(user, 0, offset));
      }
    }
  }

  private void addAccess(Operation access, int operand, long offset) {
    Type type = Accesses.type(access);
    if (Sizing.of(type) == Sizing.FIXED && (isNumber(type.scalar()) || Types.isPointerLike(type))) {
      addSlice(access, operand, offset, layout.storeSize(type));
    } else {
      refuse(access, "mixed-types", "accesses neither a number, a pointer nor a fixed vector");
    }
  }

  private void addSlice(Operation user, int operand, long offset, long length) {
    budget.tick();
    if (offset < 0 || length < 0 || length > size - offset) {
      refuse(user, "out-of-bounds", "may reach outside it");
    } else {
      accesses.add(user);
      slices.add(new Slice(user, operand, offset, offset + length));
    }
  }

  /** Loads decide the pieces. Stores add those that only a copy reads, the narrowest first. */
  private void partition() {
    slices.stream()
        .filter(slice -> Accesses.isLoadOrStore(slice.user))
        .sorted(
            Comparator.comparing((Slice slice) -> Accesses.isStore(slice.user))
                .thenComparingLong(slice -> slice.end - slice.begin))
        .forEachOrdered(this::addPieceIfFree);
    boolean isCopiedInto = slices.stream().anyMatch(slice -> isCopy(slice) && !isCopySource(slice));
    for (Slice slice : slices) {
      if (!fits(slice) || (isCopiedInto && isCopySource(slice))) {
        refuse(slice.user, "mixed-types", "does not fit the elements that other accesses use");
      }
    }
  }

  private void addPieceIfFree(Slice slice) {
    if (piecesOf(slice).isEmpty()) {
      pieces.put(slice.begin, new Piece(slice.begin, slice.end, Accesses.type(slice.user)));
    }
  }

  private boolean fits(Slice slice) {
    Collection<Piece> covered = piecesOf(slice);
    budget.tick(covered.size());
    if (covered.stream().anyMatch(piece -> piece.begin < slice.begin || piece.end > slice.end)) {
      return false;
    } else if (Accesses.isLoadOrStore(slice.user)) {
      return covered.stream().allMatch(piece -> canAccess(slice, piece));
    } else if (isCopySource(slice)) {
      long bytes = covered.stream().mapToLong(piece -> piece.end - piece.begin).sum();
      return bytes == slice.end - slice.begin
          && covered.stream()
              .allMatch(piece -> !(piece.type instanceof VectorType) && hasNoPadding(piece.type));
    }
    Value filler = Calls.argument(slice.user, 1);
    return isCopy(slice)
        || Constants.isZero(filler)
        || (Constants.isNumber(filler) && covered.stream().allMatch(piece -> isBits(piece.type)));
  }

  private boolean canAccess(Slice slice, Piece piece) {
    Type type = Accesses.type(slice.user);
    boolean isWhole = piece.begin == slice.begin && piece.end == slice.end;
    boolean isWideStore = Accesses.isStore(slice.user) && type instanceof IntegerType;
    return Type.same(type, piece.type)
        || (isBits(type) && isBits(piece.type) && (isWhole || isWideStore));
  }

  static boolean isCopy(Slice slice) {
    return Calls.is(slice.user, Intrinsic.Family.MEM_TRANSFER);
  }

  /** The operands of a copy are the callee, the destination and the source. */
  static boolean isCopySource(Slice slice) {
    return isCopy(slice) && slice.operand == 2;
  }

  private static boolean isNumber(Type type) {
    return type instanceof IntegerType || type instanceof FloatType;
  }

  private boolean hasNoPadding(Type type) {
    return layout.sizeInBits(type) == Byte.SIZE * layout.storeSize(type);
  }

  /** Returns true for a number whose bytes in memory are those of the integer of its size. */
  private boolean isBits(Type type) {
    return isNumber(type)
        && hasNoPadding(type)
        && (type instanceof IntegerType || layout.sizeInBits(type) <= Long.SIZE);
  }
}

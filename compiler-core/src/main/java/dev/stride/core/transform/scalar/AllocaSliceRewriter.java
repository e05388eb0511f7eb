package dev.stride.core.transform.scalar;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.llvm.constant.Constants;
import dev.stride.core.dialect.llvm.global.Intrinsic;
import dev.stride.core.dialect.llvm.instruction.AllocaOp;
import dev.stride.core.dialect.llvm.instruction.Calls;
import dev.stride.core.dialect.llvm.instruction.CastOp;
import dev.stride.core.dialect.llvm.instruction.LoadOp;
import dev.stride.core.dialect.llvm.instruction.StoreOp;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.ir.Context;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Phis;
import dev.stride.core.ir.Trait;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.ICmpPredicate;
import dev.stride.core.math.IntegerOperator;
import dev.stride.core.rewrite.OpBuilder;
import dev.stride.core.rewrite.Rewriter;
import dev.stride.core.support.Lists;
import dev.stride.core.transform.scalar.AllocaSlices.Piece;
import dev.stride.core.transform.scalar.AllocaSlices.Slice;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;

/**
 * Replaces an alloca with a promotable one for each of its pieces. A load through a select or a phi
 * reads all candidates where it stands and then chooses, so stores in between do no harm.
 */
final class AllocaSliceRewriter {
  private final Operation alloca;
  private final AllocaSlices slices;
  private final DataLayout layout;
  private final Rewriter rewriter;
  private final Context ir;
  private final OpBuilder builder;
  private final Map<Long, Operation> homes = new LinkedHashMap<>();

  /** The offsets, as integers, of the selects and phis of addresses that a phi needs. */
  private final Map<Value, Value> chosenOffsets = new HashMap<>();

  AllocaSliceRewriter(Operation alloca, AllocaSlices slices, DataLayout layout, Rewriter rewriter) {
    this.alloca = alloca;
    this.slices = slices;
    this.layout = layout;
    this.rewriter = rewriter;
    this.ir = rewriter.context();
    this.builder = OpBuilder.llvm(rewriter);
  }

  /** Returns the new allocas. */
  Collection<Operation> run() {
    slices.pieces().forEach(this::allocate);
    DebugFragments.splitDeclares(alloca, homes, layout, rewriter);
    for (Slice slice : slices.slices()) {
      if (slice.user().isAttached()) {
        builder.before(slice.user());
        rewrite(slice);
      }
    }
    slices.lifetimeMarkers().forEach(this::rewriteMarker);
    for (Operation merge : slices.merges()) {
      rewriter.replaceOp(merge, Constants.poison(ir, merge.result().type()));
    }
    List<Value> addresses = new ArrayList<>(slices.offsets().keySet());
    Collections.reverse(addresses);
    addresses.forEach(address -> rewriter.erase(requireNonNull(address.definingOp())));
    return homes.values();
  }

  private void allocate(Piece piece) {
    OpResult home = builder.before(alloca).alloca(piece.type(), 1, alloca.result().type());
    builder.named(home, "", alloca.result().name(), ".sroa." + piece.begin());
    homes.put(piece.begin(), home.owner());
  }

  private void rewrite(Slice slice) {
    Operation user = slice.user();
    if (user.kind() == LoadOp.KIND) {
      rewriter.replaceOp(user, read(user.operand(0), user.result().type(), new HashMap<>()));
      return;
    }
    for (Piece piece : slices.piecesOf(slice)) {
      if (AllocaSlices.isCopySource(slice)) {
        builder.store(read(piece.begin(), piece.type()), otherEnd(slice, piece), 1);
      } else {
        write(piece, written(slice, piece));
      }
    }
    rewriter.erase(user);
  }

  /** A lifetime starts with undefined contents, so no phi carries them over from the last one. */
  private void rewriteMarker(Operation marker) {
    if (Calls.is(marker, Intrinsic.Family.LIFETIME_START)
        && marker.operands().contains(alloca.result())) {
      builder.before(marker);
      slices.pieces().forEach(piece -> write(piece, Constants.undef(ir, piece.type())));
    }
    rewriter.erase(marker);
  }

  private void write(Piece piece, Value value) {
    builder.store(value, requireNonNull(homes.get(piece.begin())).result(), 1);
  }

  private Value written(Slice slice, Piece piece) {
    if (AllocaSlices.isCopy(slice)) {
      return builder.load(otherEnd(slice, piece), piece.type(), 1);
    } else if (slice.user().kind() != StoreOp.KIND) {
      return filled(Calls.argument(slice.user(), 1), piece);
    }
    Value value = StoreOp.storedValue(slice.user());
    if (piece.end() - piece.begin() < slice.end() - slice.begin()) {
      long below = layout.isBigEndian() ? slice.end() - piece.end() : piece.begin() - slice.begin();
      Value shift = builder.integer(value.type(), BigInteger.valueOf(Byte.SIZE * below));
      value = below == 0 ? value : builder.binary(IntegerOperator.LSHR, value, shift);
      value = builder.intCast(value, integerOf(piece), false);
    }
    return cast(value, piece.type());
  }

  private Value filled(Value filler, Piece piece) {
    if (Constants.isZero(filler)) {
      return Constants.zero(ir, piece.type());
    }
    byte[] bytes = new byte[(int) (piece.end() - piece.begin())];
    Arrays.fill(bytes, (byte) requireNonNull(Constants.splatInteger(filler)).value());
    return cast(builder.integer(integerOf(piece), new BigInteger(bytes)), piece.type());
  }

  private static IntegerType integerOf(Piece piece) {
    return IntegerType.of(Byte.SIZE * (int) (piece.end() - piece.begin()));
  }

  /** Returns the address that a copy moves a piece from or to. */
  private Value otherEnd(Slice copy, Piece piece) {
    Value start = Calls.argument(copy.user(), AllocaSlices.isCopySource(copy) ? 0 : 1);
    long distance = piece.begin() - copy.begin();
    return distance == 0
        ? start
        : builder.gep(start, IntegerType.I8, ir.integer(IntegerType.I64, distance), 0);
  }

  private Value cast(Value value, Type type) {
    return Type.same(value.type(), type) ? value : builder.create(CastOp.BITCAST, type, value);
  }

  private Value read(long offset, Type type) {
    Operation home = requireNonNull(homes.get(offset));
    return cast(builder.load(home.result(), AllocaOp.allocatedType(home), 1), type);
  }

  private Value read(Value address, Type type, Map<Value, Value> known) {
    Value value = known.get(address);
    if (value == null) {
      Long offset = slices.offsets().get(address);
      Operation op = requireNonNull(address.definingOp());
      if (offset != null) {
        value = read(offset, type);
      } else if (op.hasTrait(Trait.SELECT)) {
        Value whenTrue = read(op.operand(1), type, known);
        value = builder.select(op.operand(0), whenTrue, read(op.operand(2), type, known));
      } else {
        value = readThroughPhi(op, type);
      }
      known.put(address, value);
    }
    return value;
  }

  private Value readThroughPhi(Operation phi, Type type) {
    NavigableSet<Long> candidates = slices.offsetsOf(phi);
    Value chosen = offsetOf(phi.result());
    Value value = read(candidates.first(), type);
    for (long offset : candidates.tailSet(candidates.first(), false)) {
      Value isChosen = builder.icmp(ICmpPredicate.EQ, chosen, ir.integer(IntegerType.I32, offset));
      value = builder.select(isChosen, read(offset, type), value);
    }
    return value;
  }

  private Value offsetOf(Value address) {
    Long offset = slices.offsets().get(address);
    Value known = offset != null ? ir.integer(IntegerType.I32, offset) : chosenOffsets.get(address);
    if (known != null) {
      return known;
    }
    Operation merge = requireNonNull(address.definingOp());
    OpBuilder beside = OpBuilder.llvm(rewriter).before(merge);
    Value zero = ir.integer(IntegerType.I32, 0);
    // The twin exists before its operands, since a phi may depend on itself.
    OpResult twin =
        merge.hasTrait(Trait.SELECT)
            ? beside.select(merge.operand(0), zero, zero)
            : beside.phi(
                IntegerType.I32,
                Collections.nCopies(merge.numOperands(), zero),
                Lists.map(merge.opOperands(), Phis::useBlock));
    chosenOffsets.put(address, twin);
    for (int index = merge.hasTrait(Trait.SELECT) ? 1 : 0; index < merge.numOperands(); index++) {
      twin.owner().setOperand(index, offsetOf(merge.operand(index)));
    }
    return twin;
  }
}

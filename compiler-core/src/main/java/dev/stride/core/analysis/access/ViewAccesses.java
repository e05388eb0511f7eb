package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.Accesses;
import dev.stride.core.ir.interfaces.AllocationOpInterface;
import dev.stride.core.ir.interfaces.ViewLikeOpInterface;
import dev.stride.core.math.Interval;
import java.math.BigInteger;

/** Tells what bounds and alignment the users of an {@code enzymexla.pointer2memref} rely on. */
public final class ViewAccesses {
  private static final int MAX_CASTS = 8;

  private ViewAccesses() {}

  /**
   * Returns true if all accesses through a view of a one-dimensional memref stay within that
   * memref. A pointer may go on into the rest of the allocation, of which a parameter may be any
   * part.
   */
  public static boolean stayWithin(Operation view, Value memref) {
    long size = MemRefType.of(memref).shape().get(0);
    long viewSize = MemRefType.of(view.result()).shape().get(0);
    return isWholeAllocation(memref)
        || (viewSize != ShapedType.DYNAMIC && viewSize <= size)
        || view.result().uses().stream()
            .allMatch(use -> Accesses.isPlainAddress(use) && isBelow(use.owner(), size));
  }

  private static boolean isWholeAllocation(Value memref) {
    Value source = memref;
    for (int casts = 0;
        casts < MAX_CASTS
            && ViewLikeOpInterface.of(source) == ViewLikeOpInterface.View.CAST
            && source.type() instanceof MemRefType;
        casts++) {
      source = requireNonNull(source.definingOp()).operand(0);
    }
    return AllocationOpInterface.of(source) != AllocationOpInterface.Storage.NONE
        && source.type() instanceof MemRefType type
        && type.layout() == null;
  }

  /** Returns true if the one subscript of an access is in {@code [0, size)}, for a static size. */
  private static boolean isBelow(Operation access, long size) {
    AffineValueMap map = requireNonNull(Accesses.subscripts(access));
    Interval subscripts =
        map.map().result(0).range(input -> AffineForOp.rangeOf(map.operandOf(input)));
    return subscripts.isNonNegative() && subscripts.max().compareTo(BigInteger.valueOf(size)) < 0;
  }

  /**
   * Returns true if an affine access states less than the alignment of its type. Enzyme-JAX, which
   * alone can lower a view, honours that attribute, but MLIR's own lowering drops it.
   */
  public static boolean areUnderAligned(Operation view, DataLayout layout) {
    return view.result().uses().stream()
        .map(OpOperand::owner)
        .anyMatch(
            user ->
                AffineAccessOps.ALL.contains(user.kind())
                    && isUnderAligned(user, MemRefType.of(view.result()).element(), layout));
  }

  /** Returns true if a load or a store states less than the alignment of its type. */
  public static boolean isUnderAligned(Operation access, DataLayout layout) {
    return isUnderAligned(access, Accesses.type(access), layout);
  }

  private static boolean isUnderAligned(Operation user, Type element, DataLayout layout) {
    long stated = statedAlignment(user);
    return stated != 0
        && !(layout.isKnown()
            && Sizing.of(element) == Sizing.FIXED
            && stated >= layout.abiAlignment(element));
  }

  /** Returns the alignment that a user of a view states, or 0. Affine ops use a plain attribute. */
  public static long statedAlignment(Operation user) {
    long inherent = Accesses.isLoadOrStore(user) ? Accesses.alignment(user) : 0;
    for (NamedAttribute entry : user.discardableAttrs()) {
      if (inherent == 0
          && entry.name().is("alignment")
          && entry.value() instanceof IntegerAttribute bytes) {
        return bytes.value();
      }
    }
    return inherent;
  }
}

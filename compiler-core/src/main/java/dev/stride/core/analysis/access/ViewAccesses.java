package dev.stride.core.analysis.access;

import static java.util.Objects.requireNonNull;

import dev.stride.core.analysis.alias.Links;
import dev.stride.core.dialect.affine.AffineAccessOps;
import dev.stride.core.dialect.affine.AffineForOp;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.llvm.type.DataLayout;
import dev.stride.core.dialect.llvm.type.Sizing;
import dev.stride.core.dialect.memref.AccessOps;
import dev.stride.core.dialect.memref.AllocationOps;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.NamedAttribute;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Use;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineValueMap;
import dev.stride.core.ir.interfaces.ElementAccess;
import dev.stride.core.math.Interval;
import java.math.BigInteger;

/** What the accesses through an {@code enzymexla.pointer2memref} count on. */
public final class ViewAccesses {
  private static final int MOST_CASTS = 8;

  private ViewAccesses() {}

  /**
   * Whether all that a view of the address of a row may reach is within the row. A pointer may
   * leave it for the rest of its allocation, and a parameter may be any part of one.
   */
  public static boolean stayWithin(Operation view, Value row) {
    long size = MemRefType.of(row).shape().get(0);
    long own = MemRefType.of(view.result()).shape().get(0);
    return isWholeAllocation(row)
        || (own != ShapedType.DYNAMIC && own <= size)
        || view.result().uses().stream()
            .allMatch(use -> Links.isPlainAddress(use) && isBelow(use.owner(), size));
  }

  private static boolean isWholeAllocation(Value row) {
    Operation op = row.definingOp();
    for (int casts = 0; casts < MOST_CASTS && op != null && isCast(op); casts++) {
      op = op.operand(0).definingOp();
    }
    return op != null
        && (op.kind() == AllocationOps.ALLOC
            || op.kind() == AllocationOps.ALLOCA
            || op.kind() == AllocationOps.GET_GLOBAL)
        && MemRefType.of(op.result()).layout() == null;
  }

  private static boolean isCast(Operation op) {
    return op.kind() == ViewOps.CAST || op.kind() == ViewOps.SPACE_CAST;
  }

  /** Whether the one subscript of an access is from 0 up to a size, which may be dynamic. */
  private static boolean isBelow(Operation access, long size) {
    AffineValueMap applied = requireNonNull(ElementAccess.of(access)).subscripts();
    Interval subscripts =
        applied
            .map()
            .result(0)
            .over(
                input ->
                    AffineForOp.rangeOf(applied.operands().get(applied.map().positionOf(input))));
    return subscripts.isNonNegative() && subscripts.max().compareTo(BigInteger.valueOf(size)) < 0;
  }

  /**
   * Whether an affine access states less than the alignment of its type. Enzyme-JAX, which alone
   * can lower a view, honours that attribute. MLIR's own lowering drops it.
   */
  public static boolean areUnderAligned(Operation view, DataLayout layout) {
    Type element = MemRefType.of(view.result()).element();
    long natural =
        (layout.isCertain() && Sizing.of(element) == Sizing.FIXED)
            ? layout.abiAlignment(element)
            : Long.MAX_VALUE;
    return view.result().uses().stream()
        .map(Use::owner)
        .filter(user -> AffineAccessOps.ALL.contains(user.kind()))
        .mapToLong(ViewAccesses::statedAlignment)
        .anyMatch(stated -> stated != 0 && stated < natural);
  }

  /** The alignment that a user of a view states, or 0. */
  public static long statedAlignment(Operation user) {
    Attribute stated =
        (user.kind() == AccessOps.LOAD || user.kind() == AccessOps.STORE)
            ? Ops.find(user, "alignment")
            : user.attributes().stream()
                .filter(entry -> entry.name().is("alignment"))
                .map(NamedAttribute::value)
                .findFirst()
                .orElse(null);
    return stated instanceof IntegerAttribute bytes ? bytes.value() : 0;
  }
}

package dev.stride.core.rewrite;

import dev.stride.core.analysis.access.ViewAccesses;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Values;
import dev.stride.core.dialect.enzymexla.EnzymeDialect;
import dev.stride.core.dialect.llvm.global.DataLayouts;
import dev.stride.core.dialect.llvm.type.PointerType;
import dev.stride.core.dialect.memref.ViewOps;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.OpKind;
import dev.stride.core.ir.OpOperand;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.interfaces.Accesses;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Rewrites of {@code enzymexla}'s pointer views that {@code canonicalize} and raising share. */
public final class PointerViews {
  public static final List<RewritePattern> PATTERNS =
      List.of(
          RewritePattern.of(
              "view-of-memref", PointerViews::useMemref, EnzymeDialect.POINTER2MEMREF),
          RewritePattern.of(
              "address-of-view", PointerViews::usePointer, EnzymeDialect.MEMREF2POINTER));

  private PointerViews() {}

  public static MemRefType rank1Type(long size, Type element, @Nullable Attribute space) {
    return new MemRefType(true, List.of(size), element, null, space);
  }

  /** Returns a pointer's address space as a memref's memory space, which is null for 0. */
  public static @Nullable Attribute memorySpaceOf(Value pointer) {
    int space = ((PointerType) pointer.type()).addressSpace();
    return space == 0 ? null : IntegerAttribute.of(IntegerType.I64, space);
  }

  private static boolean isRow(MemRefType type) {
    return type.rank() == 1 && type.layout() == null;
  }

  /** Returns true if a rank-1 memref of this size can replace a view in all of its uses. */
  public static boolean canReplace(Operation view, long size) {
    MemRefType type = MemRefType.of(view.result());
    return isRow(type)
        && (type.dynamicCount() == 1
            || type.shape().get(0) == size
            || view.result().uses().stream().allMatch(Accesses::isPlainAddress));
  }

  /** Replaces a view by a rank-1 memref. Loads and stores use it directly, others a cast. */
  public static void replace(Operation view, Value row, Rewriter rewriter) {
    MemRefType type = MemRefType.of(view.result());
    Type inSpace = rank1Type(MemRefType.of(row).shape().get(0), type.element(), type.space());
    OpBuilder builder = OpBuilder.arith(rewriter).before(view);
    Value near = cast(ViewOps.MEMORY_SPACE_CAST, row, inSpace, builder);
    for (OpOperand use : view.result().uses()) {
      if (Accesses.isPlainAddress(use)) {
        rewriter.modify(use.owner(), () -> use.owner().setOperand(use.operandNumber(), near));
      }
    }
    if (view.hasUses()) {
      rewriter.replaceAllUses(view.result(), cast(ViewOps.CAST, near, type, builder));
    }
    rewriter.erase(view);
  }

  private static Value cast(OpKind kind, Value memref, Type type, OpBuilder builder) {
    return memref.type().equals(type) ? memref : builder.create(kind, type, memref);
  }

  /**
   * Folds {@code pointer2memref(memref2pointer(%m))} to {@code %m}, if that has rank 1 and the same
   * elements. It declines where the view relies on what only views allow: subscripts out of bounds,
   * and affine accesses with an alignment of their own.
   */
  private static Outcome useMemref(Operation view, Rewriter rewriter) {
    Operation address = Values.definedBy(view.operand(0), EnzymeDialect.MEMREF2POINTER);
    if (address == null || address.operand(0) == view.result()) {
      return Outcome.NO_MATCH;
    }
    MemRefType source = MemRefType.of(address.operand(0));
    MemRefType type = MemRefType.of(view.result());
    if (!isRow(source)
        || !source.element().equals(type.element())
        || !Objects.equals(source.space(), type.space())
        || !canReplace(view, source.shape().get(0))) {
      return Outcome.NO_MATCH;
    }
    if (!ViewAccesses.stayWithin(view, address.operand(0))) {
      String format = "an access through this %s may lie outside %s";
      return Outcome.declined("outside-memref", format, view, address.operand(0));
    } else if (ViewAccesses.areUnderAligned(
        view, DataLayouts.of(view, rewriter.context().budget()))) {
      return Outcome.declined(
          "under-aligned", "an affine access through this %s is less aligned than its type", view);
    }
    replace(view, address.operand(0), rewriter);
    return Outcome.APPLIED;
  }

  /** Folds {@code memref2pointer(pointer2memref(%p))} to {@code %p}, if the types match. */
  private static Outcome usePointer(Operation address, Rewriter rewriter) {
    Operation view = Values.definedBy(address.operand(0), EnzymeDialect.POINTER2MEMREF);
    if (view == null
        || view.operand(0) == address.result()
        || !view.operand(0).type().equals(address.result().type())) {
      return Outcome.NO_MATCH;
    }
    rewriter.replaceOp(address, view.operand(0));
    return Outcome.APPLIED;
  }
}

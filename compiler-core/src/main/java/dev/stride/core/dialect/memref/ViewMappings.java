package dev.stride.core.dialect.memref;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.IndexType;
import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.DynamicIndexList;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.semantics.RegionSemantics;
import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.interfaces.DescriptorField;
import dev.stride.core.ir.interfaces.DescriptorField.Part;
import dev.stride.core.ir.interfaces.ViewMapping;
import dev.stride.core.support.Lists;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells analyses what the operations that make views, and those that query them, compute. */
final class ViewMappings {
  /** The kind of {@code memref.dim}. */
  static final class DimOp extends DeclaredOp implements DescriptorField.Source {
    DimOp(Declaration declaration) {
      super(declaration);
    }

    @Override
    public @Nullable DescriptorField descriptorField(OpResult result) {
      int dimension = DimOps.dimensionOf(result.owner());
      return dimension < 0
          ? null
          : new DescriptorField(result.owner().operand(0), Part.SIZE, dimension);
    }
  }

  /** The kind of {@code memref.extract_strided_metadata}, whose first result is a view. */
  static final class MetadataOp extends ViewOp implements DescriptorField.Source {
    MetadataOp(Declaration declaration) {
      super(op -> new ViewMapping.Strided(zero(op), List.of(), List.of()), declaration);
    }

    @Override
    public @Nullable DescriptorField descriptorField(OpResult result) {
      Value memref = result.owner().operand(0);
      int rank = MemRefType.of(memref).rank();
      int index = result.resultNumber() - 2;
      if (index < 0) {
        return index == -1 ? new DescriptorField(memref, Part.OFFSET, 0) : null;
      }
      return new DescriptorField(memref, index < rank ? Part.SIZE : Part.STRIDE, index % rank);
    }
  }

  private ViewMappings() {}

  private static Value zero(Operation op) {
    return RegionSemantics.contextOf(op).integer(IndexType.INDEX, 0);
  }

  private static List<Value> values(DynamicIndexList list, Operation op) {
    return list.values(op, RegionSemantics.contextOf(op));
  }

  private static List<List<Integer>> groups(Operation op) {
    return Lists.map(ShapeOps.groups(op), group -> Lists.map(group, Long::intValue));
  }

  static ViewMapping identity(Operation unused) {
    return new ViewMapping.Identity();
  }

  static ViewMapping subview(Operation op) {
    return new ViewMapping.Slice(
        values(Slices.OFFSETS, op),
        values(Slices.SIZES, op),
        values(Slices.STRIDES, op),
        requireNonNull(Slices.droppedDims(op)));
  }

  static ViewMapping reinterpret(Operation op) {
    return new ViewMapping.Strided(
        values(Slices.OFFSETS, op).get(0), values(Slices.SIZES, op), values(Slices.STRIDES, op));
  }

  static ViewMapping view(Operation op) {
    return new ViewMapping.Contiguous(op.operand(1), Ops.values(op, "sizes"));
  }

  static ViewMapping reshape(Operation op) {
    return new ViewMapping.Contiguous(zero(op), List.of());
  }

  static ViewMapping transpose(Operation op) {
    AffineMap map = Ops.map(op, "permutation");
    return new ViewMapping.Permutation(Lists.map(map.results(), map::positionOf));
  }

  static ViewMapping collapse(Operation op) {
    return new ViewMapping.Collapse(groups(op));
  }

  static ViewMapping expand(Operation op) {
    return new ViewMapping.Expand(groups(op), values(ShapeOps.OUTPUT_SHAPE, op));
  }
}

package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.declare.AttrConstraint;
import dev.stride.core.dialect.declare.AttrConstraints;
import dev.stride.core.dialect.declare.Declaration;
import dev.stride.core.dialect.declare.DeclaredOp;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.dialect.declare.TypeConstraint;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Value;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.List;

/** Declares the operations that read and replace a box of a vector. All their strides are 1. */
public final class StridedSliceOps {
  private static final AttrConstraint NUMBERS = AttrConstraints.arrayOf(AttrConstraints.I64);

  public static final DeclaredOp EXTRACT =
      VectorShapeOps.moving("extract_strided_slice", VectorTypes.NONZERO_RANK)
          .attr("offsets sizes strides", NUMBERS)
          .format(" $source$attributes : type($source) to type($result)")
          .verifier(StridedSliceOps::checkExtract)
          .build();

  public static final DeclaredOp INSERT =
      Declaration.of("vector.insert_strided_slice")
          .operand("value", VectorTypes.NONZERO_RANK)
          .operand("dest", VectorTypes.NONZERO_RANK)
          .result("result", TypeConstraint.sameAs("dest"))
          .attr("offsets strides", NUMBERS)
          .format(" $value, $dest$attributes : type($value) into type($dest)")
          .verifier(StridedSliceOps::checkInsert)
          .semantics(Rearrangement::translate)
          .pure()
          .build();

  static final List<DeclaredOp> ALL = List.of(EXTRACT, INSERT);

  private StridedSliceOps() {}

  private static Value whole(Operation op) {
    return op.operand(op.kind() == INSERT ? 1 : 0);
  }

  private static Value part(Operation op) {
    return op.kind() == INSERT ? op.operand(0) : op.result();
  }

  /** Returns where the box starts, in every dimension of the whole vector. */
  public static List<Long> offsets(Operation op) {
    List<Long> written = Ops.numbers(op, "offsets");
    return Lists.tabulate(
        VectorTypes.rank(whole(op)), at -> at < written.size() ? written.get(at) : 0L);
  }

  /** Returns the size of the box, in every dimension of the whole vector. */
  public static List<Long> sizes(Operation op) {
    List<Long> shape = VectorTypes.shape(part(op));
    int missing = VectorTypes.rank(whole(op)) - shape.size();
    return Lists.tabulate(
        missing + shape.size(), at -> at < missing ? 1L : shape.get(at - missing));
  }

  private static void checkExtract(Operation op) {
    MultiVectorType source = VectorTypes.of(op.operand(0));
    List<Long> shape = new ArrayList<>(Ops.numbers(op, "sizes"));
    Ops.require(
        op,
        shape.size() <= source.rank()
            && Ops.elements(op, "offsets").size() == shape.size()
            && Ops.elements(op, "strides").size() == shape.size(),
        "%s needs equally many offsets, sizes and strides, and at most one for each dimension");
    shape.addAll(source.shape().subList(shape.size(), source.rank()));
    Ops.require(
        op,
        VectorTypes.create(shape, source.scalable(), source.element()).equals(op.result().type()),
        "the result of %s must have the shape that its sizes give");
    checkBox(op);
  }

  private static void checkInsert(Operation op) {
    int rank = VectorTypes.rank(op.operand(1));
    Ops.require(
        op,
        VectorTypes.haveSameElement(op.operand(0), op.operand(1))
            && VectorTypes.rank(op.operand(0)) <= rank,
        "the value of %s must have the element type of its destination, and no more dimensions");
    Ops.require(
        op,
        Ops.elements(op, "offsets").size() == rank
            && Ops.elements(op, "strides").size() == VectorTypes.rank(op.operand(0)),
        "%s needs an offset for each dimension of its destination, and a stride for each of its value");
    checkBox(op);
  }

  private static void checkBox(Operation op) {
    Ops.require(
        op,
        Lists.all(Ops.numbers(op, "strides"), each -> each == 1),
        "the strides of %s must be 1");
    MultiVectorType whole = VectorTypes.of(whole(op));
    List<Boolean> scalable = VectorTypes.of(part(op)).scalable();
    List<Long> offsets = offsets(op);
    List<Long> sizes = sizes(op);
    for (int at = 0, inPart = scalable.size() - whole.rank(); at < whole.rank(); at++, inPart++) {
      long spare = whole.shape().get(at) - sizes.get(at);
      Ops.require(
          op,
          offsets.get(at) >= 0 && offsets.get(at) <= spare,
          "the slice of %s must be inside the vector");
      boolean isScalable = whole.scalable().get(at);
      Ops.require(
          op,
          inPart < 0 || (scalable.get(inPart) == isScalable && (!isScalable || spare == 0)),
          "the slice of %s must cover each scalable dimension");
    }
  }
}

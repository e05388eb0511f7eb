package dev.stride.core.dialect.vector;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.MultiVectorType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.dialect.declare.Ops;
import dev.stride.core.ir.IntegerAttribute;
import dev.stride.core.ir.IntegerType;
import dev.stride.core.ir.Operation;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import dev.stride.core.ir.VectorType;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import dev.stride.core.ir.interfaces.BulkAccessOpInterface;
import dev.stride.core.support.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code transfer_read} or {@code transfer_write}, like MLIR's {@code VectorTransferOpInterface}.
 *
 * @param dimensions for each leading dimension of the vector, that of the base along which it runs,
 *     or {@link #BROADCAST}. The other dimensions of the vector are those of the base's element
 * @param inBounds for each of those, whether the transfer promises to stay inside the base
 */
public record Transfer(Operation op, List<Integer> dimensions, List<Boolean> inBounds) {
  public static final int BROADCAST = -1;
  public static final String MAP = "permutation_map";
  public static final String IN_BOUNDS = "in_bounds";

  public static Transfer of(Operation op) {
    return new Transfer(
        op,
        dimensionsOf(Ops.map(op, MAP)),
        Lists.map(Ops.elements(op, IN_BOUNDS), IntegerAttribute.TRUE::equals));
  }

  static List<Integer> dimensionsOf(AffineMap map) {
    return Lists.map(
        map.results(),
        each -> each instanceof AffineExpression.Dimension along ? along.index() : BROADCAST);
  }

  public Value base() {
    return Ops.value(op, "base");
  }

  public ShapedType baseType() {
    return LoadStoreOps.baseType(op);
  }

  public Value vector() {
    return Ops.value(op, "value");
  }

  public List<Value> indices() {
    return Ops.values(op, "indices");
  }

  public boolean hasMask() {
    return !Ops.values(op, "mask").isEmpty() || Masking.isMasked(op);
  }

  /** Returns true if each element of the vector is one of the base, and not a part or several. */
  public boolean isElementwise() {
    MultiVectorType vector = VectorTypes.of(vector());
    return Type.same(VectorTypes.dropFront(vector, dimensions.size()), baseType().element());
  }

  Type maskType() {
    return maskType(VectorTypes.of(vector()), dimensions);
  }

  /** A mask has the dimensions that are not broadcast, in the order of the base, or one lane. */
  static Type maskType(MultiVectorType vector, List<Integer> dimensions) {
    List<Integer> order = maskOrder(dimensions);
    return order.isEmpty()
        ? new VectorType(1, false, IntegerType.I1)
        : ShapedType.like(VectorTypes.select(vector, order), IntegerType.I1);
  }

  /** Returns the dimension of the vector for each dimension of a mask. */
  static List<Integer> maskOrder(List<Integer> dimensions) {
    return IntStream.range(0, dimensions.size())
        .filter(at -> dimensions.get(at) != BROADCAST)
        .boxed()
        .sorted(Comparator.comparing(dimensions::get))
        .toList();
  }

  /** Returns the subscripts that it spans in each dimension of the base; null if not constant. */
  public @Nullable List<Long> sizes() {
    if (VectorTypes.isScalable(vector()) || !isElementwise()) {
      return null;
    }
    List<Long> sizes = new ArrayList<>(Collections.nCopies(baseType().rank(), 1L));
    maskOrder(dimensions)
        .forEach(at -> sizes.set(dimensions.get(at), VectorTypes.shape(vector()).get(at)));
    return sizes;
  }

  List<BulkAccessOpInterface.BulkAccess> accesses() {
    if (!(base().type() instanceof MemRefType)) {
      return List.of();
    }
    List<Long> sizes = sizes();
    // In each dimension a transfer is either cut off at the end, or promises not to pass it.
    List<Boolean> clipped = Collections.nCopies(baseType().rank(), true);
    BulkAccessOpInterface.Extent extent =
        sizes == null
            ? new BulkAccessOpInterface.Unbounded()
            : new BulkAccessOpInterface.Box(indices(), sizes, clipped);
    return List.of(
        new BulkAccessOpInterface.BulkAccess(base(), op.kind() == TransferOps.WRITE, extent));
  }
}

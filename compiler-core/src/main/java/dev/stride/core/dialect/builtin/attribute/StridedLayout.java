package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.dialect.builtin.type.MemRefType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.affine.AffineExpression;
import dev.stride.core.ir.affine.AffineMap;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A memref's strides and offset in elements, written {@code strided<[4, 1], offset: ?>}. */
public record StridedLayout(List<Long> strides, long offset) implements Attribute {
  private static final long DYNAMIC = ShapedType.DYNAMIC;

  /** Returns the row-major layout of a shape, with offset 0. */
  public static StridedLayout contiguous(List<Long> shape) {
    Long[] strides = new Long[shape.size()];
    long stride = 1;
    for (int dimension = shape.size() - 1; dimension >= 0; dimension--) {
      strides[dimension] = stride;
      stride = shape.get(dimension) == 0 ? DYNAMIC : product(stride, shape.get(dimension));
    }
    return new StridedLayout(List.of(strides), 0);
  }

  /** Returns the layout of a memref, or null if it is unranked or not strided. */
  public static @Nullable StridedLayout of(MemRefType type) {
    if (type.layout() instanceof AffineMap map) {
      return map.results().size() == 1 ? ofOffset(map.result(0), type.rank()) : null;
    } else if (type.layout() instanceof StridedLayout strided) {
      return strided;
    }
    return type.layout() == null && type.isRanked() ? contiguous(type.shape()) : null;
  }

  private static @Nullable StridedLayout ofOffset(AffineExpression expression, int rank) {
    long[] factors = new long[rank + 1];
    if (!collect(expression, 1, factors)) {
      return null;
    }
    return new StridedLayout(Arrays.stream(factors, 0, rank).boxed().toList(), factors[rank]);
  }

  /** Adds a term to the strides, or to the offset after them. Returns false if it divides. */
  private static boolean collect(AffineExpression term, long factor, long[] factors) {
    if (term instanceof AffineExpression.Dimension dimension) {
      factors[dimension.index()] = sum(factors[dimension.index()], factor);
      return true;
    } else if (term instanceof AffineExpression.Binary binary) {
      AffineExpression left = binary.left();
      AffineExpression right = binary.right();
      return switch (binary.operator()) {
        case ADD -> collect(left, factor, factors) && collect(right, factor, factors);
        case MULTIPLY -> collect(left, product(factor, valueOf(right)), factors);
        default -> false;
      };
    }
    factors[factors.length - 1] = sum(factors[factors.length - 1], product(factor, valueOf(term)));
    return true;
  }

  private static long valueOf(AffineExpression symbolic) {
    return symbolic instanceof AffineExpression.Literal literal ? literal.value() : DYNAMIC;
  }

  /** Multiplies two numbers that may be dynamic. A factor of 0 makes the product static. */
  public static long product(long left, long right) {
    if (left == 0 || right == 0) {
      return 0;
    }
    return left == DYNAMIC || right == DYNAMIC ? DYNAMIC : left * right;
  }

  /** Adds two numbers. The sum is dynamic if either is. */
  public static long sum(long left, long right) {
    return left == DYNAMIC || right == DYNAMIC ? DYNAMIC : left + right;
  }
}

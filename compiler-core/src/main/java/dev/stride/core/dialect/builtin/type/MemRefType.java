package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a view of memory, written {@code memref<?x4xf32, layout, space>}.
 *
 * @param layout null for the identity layout, which is row-major with offset 0
 * @param space null for the default memory space
 */
public record MemRefType(
    boolean isRanked,
    List<Long> shape,
    Type element,
    @Nullable Attribute layout,
    @Nullable Attribute space)
    implements ShapedType {
  @Override
  public Type withElement(Type other) {
    return new MemRefType(isRanked, shape, other, layout, space);
  }

  /** Returns a ranked memref with this element type and space, but another shape and layout. */
  public MemRefType withShape(List<Long> newShape, @Nullable Attribute newLayout) {
    return new MemRefType(true, newShape, element, newLayout, space);
  }

  public static MemRefType of(Value memref) {
    return (MemRefType) memref.type();
  }
}

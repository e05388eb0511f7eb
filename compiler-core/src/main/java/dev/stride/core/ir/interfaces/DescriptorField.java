package dev.stride.core.ir.interfaces;

import dev.stride.core.ir.OpResult;
import dev.stride.core.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * The offset of a memref, or one of its sizes or strides, in elements.
 *
 * @param dimension 0 for the offset
 */
public record DescriptorField(Value memref, DescriptorField.Part part, int dimension) {
  /** The kinds of number in a memref's descriptor. */
  public enum Part {
    OFFSET,
    SIZE,
    STRIDE
  }

  /** Implemented by op kinds whose results may be such fields. It returns null for any other. */
  @FunctionalInterface
  public interface Source {
    @Nullable DescriptorField descriptorField(OpResult result);
  }

  /** Returns the field that a value is, or null. */
  public static @Nullable DescriptorField of(Value value) {
    return (value instanceof OpResult result && result.owner().kind() instanceof Source source)
        ? source.descriptorField(result)
        : null;
  }
}

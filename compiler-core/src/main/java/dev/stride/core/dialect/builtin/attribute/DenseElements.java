package dev.stride.core.dialect.builtin.attribute;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/**
 * The numbers of a vector or tensor, written {@code dense<[1, 2]> : tensor<2xi32>}. A complex
 * element takes two numbers. If all elements are equal, only one is stored.
 */
public record DenseElements(Type type, PackedNumbers numbers) implements TypedAttribute {
  public DenseElements {
    numbers = numbers.withoutRepeats(numbersPerElement(type));
  }

  /** Creates the attribute from one number for each element, or from one for a splat. */
  public static DenseElements of(Type type, List<? extends TypedAttribute> numbers) {
    return new DenseElements(
        type, PackedNumbers.of(requireNonNull(ShapedType.of(type)).element(), numbers));
  }

  public static int numbersPerElement(Type type) {
    return requireNonNull(ShapedType.of(type)).element() instanceof ComplexType ? 2 : 1;
  }

  public ShapedType shaped() {
    return requireNonNull(ShapedType.of(type));
  }

  public boolean isSplat() {
    return numbers.size() == numbersPerElement(type);
  }

  /** Returns the element at a row-major index. The elements must not be complex. */
  public TypedAttribute get(int index) {
    return numbers.get(numbers.size() == 1 ? 0 : index);
  }
}

package dev.stride.core.dialect.builtin.attribute;

import static java.util.Objects.requireNonNull;

import dev.stride.core.dialect.builtin.type.ComplexType;
import dev.stride.core.dialect.builtin.type.ShapedType;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;

/**
 * {@code dense<[1, 2]> : tensor<2xi32>}. A complex element is two numbers. If all elements are
 * equal, only one is kept.
 */
public record DenseElements(Type type, PackedNumbers numbers) implements TypedAttribute {
  public DenseElements {
    numbers = numbers.withoutRepeats(numbersPerElement(type));
  }

  /** From one number for each element, or one for all. */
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

  /** An element that is not complex, counting row by row. */
  public TypedAttribute get(int index) {
    return numbers.get(numbers.size() == 1 ? 0 : index);
  }
}

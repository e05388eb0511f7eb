package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;
import java.util.List;
import java.util.Set;

/** The strings of a tensor, written {@code dense<["a", "b"]> : type}. A splat stores just one. */
public record DenseStrings(Type type, List<String> strings) implements TypedAttribute {
  public DenseStrings {
    strings = Set.copyOf(strings).size() == 1 ? List.of(strings.get(0)) : strings;
  }
}

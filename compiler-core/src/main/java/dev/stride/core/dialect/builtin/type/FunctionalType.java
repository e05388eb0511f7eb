package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** {@code (inputs) -> results}. */
public record FunctionalType(List<Type> inputs, List<Type> results) implements Type {}

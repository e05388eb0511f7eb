package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;
import java.util.List;

/** The type of a function, written {@code (inputs) -> results}, like {@code mlir::FunctionType}. */
public record FunctionalType(List<Type> inputs, List<Type> results) implements Type {}

package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;

/** The type of complex numbers, written {@code complex<f32>}. */
public record ComplexType(Type element) implements Type {}

package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** Sparse numbers or strings, written {@code sparse<indices, values> : type}. */
public record SparseElements(Type type, DenseElements indices, TypedAttribute values)
    implements TypedAttribute {}

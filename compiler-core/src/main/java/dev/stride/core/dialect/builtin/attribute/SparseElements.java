package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** {@code sparse<indices, values> : type}, where the values are dense numbers or strings. */
public record SparseElements(Type type, DenseElements indices, TypedAttribute values)
    implements TypedAttribute {}

package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** Refers to a blob at the end of the file, if any, written {@code dense_resource<name> : type}. */
public record ResourceElements(Type type, String name) implements TypedAttribute {}

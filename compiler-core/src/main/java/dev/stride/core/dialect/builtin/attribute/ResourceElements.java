package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** {@code dense_resource<name> : type}, whose bytes stand at the end of the file, if anywhere. */
public record ResourceElements(Type type, String name) implements TypedAttribute {}

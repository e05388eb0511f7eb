package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** Gives a type to an attribute that has none of its own, written {@code value : type}. */
public record AscribedAttribute(Attribute value, Type type) implements TypedAttribute {}

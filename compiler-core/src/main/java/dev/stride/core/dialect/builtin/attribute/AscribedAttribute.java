package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;
import dev.stride.core.ir.TypedAttribute;

/** {@code value : type}, for the attributes that have no type unless one is written. */
public record AscribedAttribute(Attribute value, Type type) implements TypedAttribute {}

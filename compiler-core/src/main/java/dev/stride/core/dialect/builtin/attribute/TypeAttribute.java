package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;

/** A type where an attribute is wanted. */
public record TypeAttribute(Type type) implements Attribute {}

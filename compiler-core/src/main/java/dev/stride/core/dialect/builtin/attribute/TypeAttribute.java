package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;
import dev.stride.core.ir.Type;

/** Holds a type as an attribute. */
public record TypeAttribute(Type type) implements Attribute {}

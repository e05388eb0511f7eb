package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;

/** {@code distinct[number]<value>}, which equals no attribute with another number. */
public record DistinctAttribute(long number, Attribute value) implements Attribute {}

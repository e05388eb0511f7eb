package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;

/** An attribute with an identity of its own, written {@code distinct[number]<value>}. */
public record DistinctAttribute(long number, Attribute value) implements Attribute {}

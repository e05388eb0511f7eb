package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;

/** An attribute of a dialect that we do not know, as its text from the {@code #} on. */
public record OpaqueAttribute(String text) implements Attribute {}

package dev.stride.core.dialect.builtin.attribute;

import dev.stride.core.ir.Attribute;

/** An attribute of an unregistered dialect, kept as its text from the {@code #} on. */
public record OpaqueAttribute(String text) implements Attribute {}

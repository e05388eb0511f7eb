package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;

/** A type of a dialect that we do not know, as its text from the {@code !} on. */
public record OpaqueType(String text) implements Type {}

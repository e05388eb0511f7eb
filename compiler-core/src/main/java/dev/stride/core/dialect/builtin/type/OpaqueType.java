package dev.stride.core.dialect.builtin.type;

import dev.stride.core.ir.Type;

/** A type of an unregistered dialect, kept as its text from the {@code !} on. */
public record OpaqueType(String text) implements Type {}

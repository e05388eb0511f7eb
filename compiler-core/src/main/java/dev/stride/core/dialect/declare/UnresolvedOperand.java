package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Name;

/** A value as the text names it, before its type is known: {@code %name#index}. */
public record UnresolvedOperand(Name name, int index, int position) {}

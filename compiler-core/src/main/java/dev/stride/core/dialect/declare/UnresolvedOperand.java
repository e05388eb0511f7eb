package dev.stride.core.dialect.declare;

import dev.stride.core.ir.Name;

/** Names a value as {@code %name#index} before its type is known, as in {@code OpAsmParser}. */
public record UnresolvedOperand(Name name, int index, int position) {}

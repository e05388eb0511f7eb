package dev.stride.core.dialect.llvm.type;

import dev.stride.core.ir.Type;

/** The type {@code [length x element]}. The length is unsigned. */
public record ArrayType(long length, Type element) implements Type {}

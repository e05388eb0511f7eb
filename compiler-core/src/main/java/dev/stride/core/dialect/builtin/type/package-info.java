/** Defines MLIR's builtin types, except those that LLVM IR has too, which are in {@code ir}. */
package dev.stride.core.dialect.builtin.type;

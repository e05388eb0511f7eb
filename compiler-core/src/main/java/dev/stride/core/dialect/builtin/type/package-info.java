/** MLIR's builtin types, less those that LLVM IR has too. */
package dev.stride.core.dialect.builtin.type;

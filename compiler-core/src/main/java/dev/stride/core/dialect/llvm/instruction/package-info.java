/** LLVM's instructions, with their syntax, checks and effects. {@code Instructions} lists them. */
package dev.stride.core.dialect.llvm.instruction;

/**
 * LLVM's instructions. Each file declares one family: its syntax, its checks and its effects.
 * {@link dev.stride.core.dialect.llvm.instruction.Instructions} lists them.
 */
package dev.stride.core.dialect.llvm.instruction;

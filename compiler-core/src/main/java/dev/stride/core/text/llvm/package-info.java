/** Reads and prints LLVM IR. The entry points are {@code LlvmReader} and {@code LlvmPrinter}. */
package dev.stride.core.text.llvm;

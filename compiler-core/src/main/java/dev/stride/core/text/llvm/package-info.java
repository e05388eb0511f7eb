/**
 * Reads and prints LLVM's textual IR. {@code LlvmReader} and {@code LlvmPrinter} are the way in.
 */
package dev.stride.core.text.llvm;

/** Holds the line cache that the readers of LLVM IR and MLIR share. */
package dev.stride.core.text;

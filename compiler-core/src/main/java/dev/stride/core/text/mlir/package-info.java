/** Reads and prints MLIR. The custom syntax of each operation is in its dialect. */
package dev.stride.core.text.mlir;

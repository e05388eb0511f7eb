/** Defines MLIR's {@code memref} dialect. */
package dev.stride.core.dialect.memref;

/** Defines MLIR's {@code tensor} dialect, which makes, reads and reshapes immutable arrays. */
package dev.stride.core.dialect.tensor;

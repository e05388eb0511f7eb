/** Defines MLIR's {@code index} dialect. */
package dev.stride.core.dialect.index;

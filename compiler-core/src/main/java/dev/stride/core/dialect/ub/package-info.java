/** Defines MLIR's {@code ub} dialect, which expresses undefined behaviour. */
package dev.stride.core.dialect.ub;

/** Defines MLIR's {@code math} dialect. */
package dev.stride.core.dialect.math;

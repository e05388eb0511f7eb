/** Defines MLIR's {@code arith} dialect, and the constant folding that other dialects share. */
package dev.stride.core.dialect.arith;

/** Defines MLIR's {@code scf} dialect, for structured control flow. */
package dev.stride.core.dialect.scf;

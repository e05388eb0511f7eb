/** Defines MLIR's {@code bufferization} dialect, which stands between tensors and memrefs. */
package dev.stride.core.dialect.bufferization;

/** Defines MLIR's {@code cf} dialect, for unstructured control flow. */
package dev.stride.core.dialect.cf;

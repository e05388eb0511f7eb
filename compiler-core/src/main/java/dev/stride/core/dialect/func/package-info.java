/** Defines MLIR's {@code func} dialect, and what the functions of other dialects share with it. */
package dev.stride.core.dialect.func;

/** Defines MLIR's {@code affine} dialect. The maps themselves are in {@code ir.affine}. */
package dev.stride.core.dialect.affine;

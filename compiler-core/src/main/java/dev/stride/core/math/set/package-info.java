/**
 * Presburger sets with arbitrary-precision coefficients: a small counterpart of isl and of MLIR's
 * Presburger library. Every costly operation takes a {@link dev.stride.core.math.set.WorkLimit}.
 */
package dev.stride.core.math.set;

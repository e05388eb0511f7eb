/** {@code mem2reg}, {@code dce}, the two CSE passes, and MLIR's loop-invariant code motion. */
package dev.stride.core.transform.scalar;

/** Detects the static control parts of MLIR's structured loops, and builds their models. */
package dev.stride.core.polyhedral.extract.mlir;

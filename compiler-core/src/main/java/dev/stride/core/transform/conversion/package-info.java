/** Passes that turn the operations of one MLIR dialect into those of others. */
package dev.stride.core.transform.conversion;

/** Defines MLIR's {@code linalg} dialect, whose operations are loop nests over whole arrays. */
package dev.stride.core.dialect.linalg;

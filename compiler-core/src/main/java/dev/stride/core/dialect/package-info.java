/** Holds the registry and the verifier of MLIR's dialects. Each dialect is a subpackage. */
package dev.stride.core.dialect;

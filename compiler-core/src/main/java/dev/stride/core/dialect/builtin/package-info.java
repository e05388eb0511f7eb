/** Defines the operations of MLIR's builtin dialect. Its types and attributes are subpackages. */
package dev.stride.core.dialect.builtin;

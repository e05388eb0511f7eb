/** Defines MLIR's builtin attributes. Their strings hold one byte in each character. */
package dev.stride.core.dialect.builtin.attribute;

/** MLIR's builtin attributes. Their strings hold bytes, one to a character. */
package dev.stride.core.dialect.builtin.attribute;

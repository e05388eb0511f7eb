/**
 * Provides the means to define MLIR operations, in place of ODS. One {@link Declaration} gives an
 * operation's operands, attributes, syntax, verifiers, effects, semantics and folders.
 */
package dev.stride.core.dialect.declare;

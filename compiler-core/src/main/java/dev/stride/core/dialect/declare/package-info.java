/**
 * What the operations of MLIR's dialects are declared with. One {@link Declaration} gives an
 * operation's parts, syntax, rules, effects and folding.
 */
package dev.stride.core.dialect.declare;

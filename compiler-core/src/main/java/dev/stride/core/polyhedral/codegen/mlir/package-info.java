/** Generates upstream MLIR from the AST of a SCoP, in place of the original or beside it. */
package dev.stride.core.polyhedral.codegen.mlir;

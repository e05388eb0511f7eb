/**
 * MLIR's llvm dialect. An instruction that has the same shape in both languages is the same
 * operation as in LLVM IR, and this package only adds MLIR's syntax and rules to it. Functions,
 * globals, constants, calls and branches differ in shape, so they are declared here.
 */
package dev.stride.core.dialect.llvm.mlir;

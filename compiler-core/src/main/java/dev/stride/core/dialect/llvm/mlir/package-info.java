/**
 * MLIR's llvm dialect. An instruction that has the same shape in both languages is the very
 * operation that LLVM IR is read into; this package only adds MLIR's syntax and rules to it.
 * Functions, globals, constants, calls and branches differ in shape, and are declared here.
 */
package dev.stride.core.dialect.llvm.mlir;

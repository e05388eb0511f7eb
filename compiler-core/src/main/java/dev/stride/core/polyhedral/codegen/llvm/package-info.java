/** Generates LLVM IR from the AST of a SCoP, beside the original code. */
package dev.stride.core.polyhedral.codegen.llvm;

/** The top-level operations of LLVM IR: the module, functions, variables, aliases and ifuncs. */
package dev.stride.core.dialect.llvm.module;

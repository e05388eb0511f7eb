/** The module and what it lists: variables, functions, aliases, ifuncs and intrinsics. */
package dev.stride.core.dialect.llvm.global;

/** The symbols and properties of modules, globals and intrinsics, which instructions refer to. */
package dev.stride.core.dialect.llvm.global;

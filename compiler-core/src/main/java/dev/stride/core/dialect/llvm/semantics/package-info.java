/** The interpreter's semantics of LLVM's instructions and intrinsics, for both languages. */
package dev.stride.core.dialect.llvm.semantics;

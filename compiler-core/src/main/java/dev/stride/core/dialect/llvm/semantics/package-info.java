/** What LLVM's instructions and intrinsics do, in either language. */
package dev.stride.core.dialect.llvm.meaning;

/** LLVM IR. This package has shared helpers; the IR itself is in the subpackages. */
package dev.stride.core.dialect.llvm;

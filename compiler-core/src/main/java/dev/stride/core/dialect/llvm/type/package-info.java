/** LLVM's types beyond integers, floats and vectors, and how they lie in memory. */
package dev.stride.core.dialect.llvm.type;

/** LLVM's types other than integers, floats and vectors, and the data layout. */
package dev.stride.core.dialect.llvm.type;

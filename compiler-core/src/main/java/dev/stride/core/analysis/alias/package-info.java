/** Which accesses of LLVM IR may touch the same memory. */
package dev.stride.core.analysis.alias;

/** The LLVM dialect. Its sub-packages hold its types, constants, attributes and operations. */
package dev.stride.core.dialect.llvm;

/** LLVM's metadata nodes, most of which are preserved without being interpreted. */
package dev.stride.core.dialect.llvm.metadata;

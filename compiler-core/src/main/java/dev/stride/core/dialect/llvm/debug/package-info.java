/** Debug records, and how they are salvaged when the values that they describe are erased. */
package dev.stride.core.dialect.llvm.debug;

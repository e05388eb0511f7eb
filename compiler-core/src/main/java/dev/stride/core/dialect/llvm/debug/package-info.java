/** Debug records, and keeping them true while the code that they describe changes. */
package dev.stride.core.dialect.llvm.debug;

/** The attributes of functions, parameters and results, and the signatures that carry them. */
package dev.stride.core.dialect.llvm.attribute;

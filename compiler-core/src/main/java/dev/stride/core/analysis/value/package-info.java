/** Facts about a value of LLVM IR that follow from nearby operations, as in ValueTracking. */
package dev.stride.core.analysis.value;

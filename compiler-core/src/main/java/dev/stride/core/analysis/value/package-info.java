/** What is known of a value of LLVM IR from the operations nearby. */
package dev.stride.core.analysis.value;

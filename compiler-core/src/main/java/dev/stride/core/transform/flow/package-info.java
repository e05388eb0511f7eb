/** Simplifies the control flow of LLVM IR. */
package dev.stride.core.transform.flow;

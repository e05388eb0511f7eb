/** Replaces instructions of LLVM IR by values that exist already. */
package dev.stride.core.transform.simplify;

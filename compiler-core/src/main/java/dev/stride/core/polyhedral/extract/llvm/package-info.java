/**
 * Detects the static control parts of LLVM IR, builds their models, and maps those back to the IR.
 */
package dev.stride.core.polyhedral.extract.llvm;

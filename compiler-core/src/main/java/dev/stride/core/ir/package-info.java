/**
 * The one IR behind both LLVM IR and MLIR. As in MLIR, an operation contains regions, a region
 * contains blocks, and a block contains operations; accessors have MLIR's names without {@code
 * get}. LLVM IR keeps its phis and its constants, so that it prints back exactly. Start with {@link
 * dev.stride.core.ir.Operation} and {@link dev.stride.core.ir.OpKind}.
 */
package dev.stride.core.ir;

/**
 * SCEV expressions: their canonical folding, ranges and no-wrap flags, and proofs about them.
 *
 * <p>A fold may remove poison or a division by zero, but never introduces either.
 */
package dev.stride.core.analysis.algebra;

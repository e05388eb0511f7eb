/** Scalar evolution: the SCEV of each value, and the backedge-taken counts of each loop. */
package dev.stride.core.analysis.scev;

/**
 * Scalar evolution: a closed form for each integer and pointer of a function, and a count for each
 * loop.
 */
package dev.stride.core.analysis.scev;

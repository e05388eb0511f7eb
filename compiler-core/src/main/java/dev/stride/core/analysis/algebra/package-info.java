/**
 * Closed forms of integers and pointers, their canonical folding, and what can be proved of them.
 *
 * <p>A fold may make an expression defined where it was poison or divided by zero, but never the
 * reverse.
 */
package dev.stride.core.analysis.algebra;
